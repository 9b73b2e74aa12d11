import type { TurnOutcome } from '../protocol/event.js';
import type { Run } from '../run/run.js';

export const EXIT_CODES: Record<TurnOutcome, number> = { completed: 0, failed: 1, unfinished: 3, interrupted: 130 };

/** As from `timeout`. */
export const TIMED_OUT = 124;

/** Of the last turn. A format that records no turns gives 0. */
export function exitCodeOf({ turn, outcome }: Run): number {
  return EXIT_CODES[turn ? 'unfinished' : (outcome ?? 'completed')];
}
