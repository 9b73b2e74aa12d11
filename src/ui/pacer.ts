/** A lone event waits this long for those that come with it. */
const GATHER_MS = 12;
/** A flow of events is drawn at most this often. */
const BEAT_MS = 55;

/** Runs `frame` once for any number of requests, by the earliest time that any of them asked for. */
export class Pacer {
  private clearTimer: (() => void) | undefined;
  private dueAt = Number.POSITIVE_INFINITY;
  private beatAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly frame: () => void) {}

  /** For what Codex does. A person's own key waits for nothing. */
  onBeat(): void {
    const now = performance.now();
    const isFlowing = now < this.beatAt + 2 * BEAT_MS;
    if (this.beatAt <= now) this.beatAt = isFlowing ? Math.max(now, this.beatAt + BEAT_MS) : now + GATHER_MS;
    this.within(this.beatAt - now);
  }

  within(delayMs: number): void {
    const dueAt = Math.ceil(performance.now() + delayMs);
    if (dueAt >= this.dueAt) return;
    this.cancel();
    this.dueAt = dueAt;
    // The shortest timer would put the process to sleep for a millisecond.
    if (delayMs <= 0) this.clearTimer = clearImmediate.bind(null, setImmediate(this.now));
    else this.clearTimer = clearTimeout.bind(null, setTimeout(this.now, delayMs));
  }

  readonly now = (): void => {
    this.cancel();
    this.frame();
  };

  cancel(): void {
    this.clearTimer?.();
    this.clearTimer = undefined;
    this.dueAt = Number.POSITIVE_INFINITY;
  }
}
