import type { Event } from '../protocol/event.js';
import type { Playback, Source } from './source.js';

/** A longer gap is played in this time. */
const MAX_GAP_MS = 2000;
/** The pace of a run that has no times. */
const UNTIMED_GAP_MS = 400;
const SPEEDS = { min: 1 / 8, max: 256 };

/** Plays a recorded run back in time. */
export function replaySource(recording: Source, speed: number): Source {
  const player = new Player(speed);
  return {
    events: player.play(recording.events),
    now: () => player.now(),
    playback: player,
    close() {
      player.close();
      return recording.close();
    },
  };
}

class Player implements Playback {
  paused = false;
  speed: number;
  #steps = 0;
  #skipping = false;
  #closed = false;
  #wake = (): void => {};
  /** The gap being played: the run's times on each side, its length at normal speed, and how much is done. */
  #gap: { from?: number; to?: number; length: number; played: number; since?: number } = { length: 0, played: 0 };

  constructor(speed: number) {
    this.speed = speed;
  }

  togglePause(): void {
    this.#change(() => (this.paused = !this.paused));
  }

  step(): void {
    this.#change(() => {
      this.paused = true;
      this.#steps++;
    });
  }

  faster(): void {
    this.#change(() => (this.speed *= this.speed < SPEEDS.max ? 2 : 1));
  }

  slower(): void {
    this.#change(() => (this.speed /= this.speed > SPEEDS.min ? 2 : 1));
  }

  skipTurn(): void {
    this.#change(() => (this.#skipping = true));
  }

  close(): void {
    this.#change(() => (this.#closed = true));
  }

  now(): number | undefined {
    const { from, to, length } = this.#gap;
    if (from === undefined || to === undefined || length === 0) return to;
    return from + (to - from) * Math.min(1, this.#played() / length);
  }

  async *play(batches: Source['events']): AsyncGenerator<Event[]> {
    const due: Event[] = [];
    let started = false;
    for await (const events of batches) {
      for (const event of events) {
        if (isBeat(event)) {
          this.#openGap(event.at, started);
          started = true;
          if (due.length > 0 && this.#mustWait()) yield due.splice(0);
          await this.#playGap();
        }
        if (this.#closed) return;
        if (event.type === 'turnStarted') this.#skipping = false;
        due.push(event);
      }
      if (due.length > 0) yield due.splice(0);
    }
  }

  #openGap(at: number | undefined, started: boolean): void {
    const from = this.#gap.to;
    const real = at === undefined || from === undefined ? UNTIMED_GAP_MS : Math.max(0, at - from);
    this.#gap = { from, to: at ?? from, length: started ? Math.min(real, MAX_GAP_MS) : 0, played: 0 };
  }

  #mustWait(): boolean {
    if (this.#closed || this.#skipping || this.#steps > 0) return false;
    // A timer cannot wait for less than a millisecond.
    return this.paused || (this.#gap.length - this.#played()) / this.speed >= 1;
  }

  async #playGap(): Promise<void> {
    while (this.#mustWait()) {
      const left = (this.#gap.length - this.#gap.played) / this.speed;
      this.#gap.since = this.paused ? undefined : Date.now();
      await new Promise<void>((resolve) => {
        const timer = this.paused ? undefined : setTimeout(() => this.#change(() => {}), left);
        this.#wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
    this.#gap.played = this.#gap.length;
    if (this.#steps > 0) this.#steps--;
  }

  #played(): number {
    const { played, since } = this.#gap;
    return since === undefined ? played : played + (Date.now() - since) * this.speed;
  }

  /** Banks the time played at the old settings, then lets the wait start over under the new ones. */
  #change(apply: () => unknown): void {
    this.#gap = { ...this.#gap, played: this.#played(), since: undefined };
    apply();
    this.#wake();
  }
}

/** Whether an event changes what is on screen, and so is worth a step. */
function isBeat({ type }: Event): boolean {
  return type !== 'session' && type !== 'usage' && type !== 'inputEnded';
}
