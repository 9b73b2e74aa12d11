import type { Report } from './keys/parser.js';

const PATIENCE_MS = 250;

type ReportOf<Type> = Extract<Report, { type: Type }>;

/** Questions put to the terminal, whose answers come back among the keys. */
export class Replies {
  private readonly awaited = new Map<Report['type'], Set<(report: Report) => void>>();
  private latest: Promise<unknown> = Promise.resolve();

  constructor(private readonly write: (bytes: string) => void) {}

  /** Resolves with nothing if no answer comes in time. */
  ask<Type extends Report['type']>(question: string, type: Type): Promise<ReportOf<Type> | undefined> {
    const waiting = this.awaited.get(type) ?? new Set();
    this.awaited.set(type, waiting);
    this.write(question);
    const reply = new Promise<ReportOf<Type> | undefined>((resolve) => {
      const settle = (report?: Report): void => {
        clearTimeout(timer);
        waiting.delete(settle);
        resolve(report as ReportOf<Type> | undefined);
      };
      // After a busy spell timers run before input is polled, so let it be polled once more.
      const timer = setTimeout(() => setImmediate(settle), PATIENCE_MS);
      waiting.add(settle);
    });
    this.latest = reply;
    return reply;
  }

  /** A terminal answers in order. */
  deliver(report: Report): void {
    const [oldest] = this.awaited.get(report.type) ?? [];
    oldest?.(report);
  }

  /** Resolves once no answer is on its way. One that came after we had gone would be typed into the shell. */
  drained(): Promise<unknown> {
    return this.latest;
  }
}
