import type { Report } from './keys/parser.js';

const FIRST_TIMEOUT_MS = 250;
/** Once a terminal has answered, a wait is only a slow link. */
const TIMEOUT_MS = 3000;
/** An answer that comes too late must not be taken for that of the next question. */
const FORGET_AFTER_MS = 5000;

type ReportOf<Type> = Extract<Report, { type: Type }>;

/** Questions put to the terminal, whose answers come back among the keys. */
export class Replies {
  private readonly awaited = new Map<Report['type'], Set<(report: Report) => void>>();
  private hasAnswered = false;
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
        if (report) waiting.delete(settle);
        else setTimeout(() => waiting.delete(settle), FORGET_AFTER_MS).unref();
        resolve(report as ReportOf<Type> | undefined);
      };
      // After a busy spell timers run before input is polled, so let it be polled once more.
      const timer = setTimeout(() => setImmediate(settle), this.hasAnswered ? TIMEOUT_MS : FIRST_TIMEOUT_MS);
      waiting.add(settle);
    });
    this.latest = reply;
    return reply;
  }

  /** A terminal answers in order. */
  deliver(report: Report): void {
    const [oldest] = this.awaited.get(report.type) ?? [];
    this.hasAnswered ||= oldest !== undefined;
    oldest?.(report);
  }

  /** Resolves once no answer is on its way. One that came after we had gone would be typed into the shell. */
  drained(): Promise<unknown> {
    return this.latest;
  }
}
