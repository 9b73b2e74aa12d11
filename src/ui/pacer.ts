/** An event waits this long for those that come with it. */
const GATHER_MS = 12;
/** A flow of events is drawn this often. */
const BEAT_MS = 55;

/** Runs `frame` once for any number of requests, by the earliest time that any of them asked for. */
export class Pacer {
  private timer: NodeJS.Timeout | undefined;
  private dueAt = Number.POSITIVE_INFINITY;
  private beatAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly frame: () => void) {}

  /** For what Codex does. A person's own key waits for nothing. */
  onBeat(): void {
    const now = performance.now();
    if (this.beatAt <= now) this.beatAt = Math.max(now + GATHER_MS, this.beatAt + BEAT_MS);
    this.within(this.beatAt - now);
  }

  within(delayMs: number): void {
    const dueAt = Math.ceil(performance.now() + delayMs);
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
