import type { Input } from '../input/input.js';

/** What the keyboard has been doing. It outlives any one dialog. Times are in milliseconds. */
export interface Typing {
  readonly lastKey?: string;
  readonly lastAt: number;
  /** How many times in a row the last key came as fast as a key that is held down. */
  readonly repeats: number;
  /** When input last went to the draft. */
  readonly draftAt: number;
  /** This user's usual time between two letters. */
  readonly pace?: number;
}

export const NO_TYPING: Typing = { lastAt: -Infinity, repeats: 0, draftAt: -Infinity };

const SLOWEST_KEY_REPEAT_MS = 150;
/** A longer gap is a pause for thought, and a shorter one is a paste. */
const LETTER_GAP_MS = { least: 10, most: 1000 };

export function noteInput(typing: Typing, input: Input, at: number, toDraft: boolean): Typing {
  const gap = at - typing.lastAt;
  const key = input.type === 'key' ? input.key : undefined;
  const repeats = key !== undefined && key === typing.lastKey && gap < SLOWEST_KEY_REPEAT_MS ? typing.repeats + 1 : 0;
  const isLetter = toDraft && isTyped(input) && repeats === 0 && gap >= LETTER_GAP_MS.least && gap < LETTER_GAP_MS.most;
  const pace = isLetter ? 0.8 * (typing.pace ?? gap) + 0.2 * gap : typing.pace;
  return { lastKey: key, lastAt: at, repeats, draftAt: toDraft ? at : typing.draftAt, pace };
}

/** A key that writes a character. */
export function isTyped(input: Input): boolean {
  return input.type === 'key' && input.text !== undefined;
}
