/** How long a change may wait for its frame. A person's own key waits for nothing. */
export const PACE = { event: 12, stream: 50 } as const;

/** Runs `frame` once for any number of requests, by the earliest time that any of them asked for. */
export class Pacer {
  private timer: NodeJS.Timeout | undefined;
  private dueAt = Number.POSITIVE_INFINITY;

  constructor(private readonly frame: () => void) {}

  within(delayMs: number): void {
    const dueAt = Date.now() + delayMs;
    if (dueAt >= this.dueAt) return;
    clearTimeout(this.timer);
    this.dueAt = dueAt;
    this.timer = setTimeout(() => this.now(), delayMs);
  }

  now(): void {
    this.cancel();
    this.frame();
  }

  cancel(): void {
    clearTimeout(this.timer);
    this.dueAt = Number.POSITIVE_INFINITY;
  }
}
