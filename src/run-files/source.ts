import type { Event } from '../protocol/event.js';

/** The controls of a run that is played back in time. */
export interface Playback {
  readonly paused: boolean;
  readonly speed: number;
  togglePause(): void;
  step(): void;
  faster(): void;
  slower(): void;
  skipTurn(): void;
}

/** A run that can be watched. What it can do besides decides which keys and hints the viewer offers. */
export interface Source {
  /** Batches, in order, closed by `inputEnded` unless the source is closed first. Bad input throws a `UserError`. */
  readonly events: AsyncIterable<readonly Event[]>;
  /** The time on the run's own clock; `undefined` when its events carry none. */
  now(): number | undefined;
  /** How much of a long read is done, from 0 to 1, while one is under way. */
  progress?(): number | undefined;
  interrupt?(): void;
  readonly playback?: Playback;
  /** Stops reading, and ends whatever the source started. */
  close(): Promise<void>;
}
