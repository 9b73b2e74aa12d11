import { isAtomAt } from './atoms.js';
import { nextBoundary, previousBoundary } from './boundaries.js';

const BLANK = /\s/;
const PUNCTUATION = /[!-/:-@[-^`{-~\xa1-\xbf\u2010-\u205e\u3001-\u3020\uff01-\uff0f\uff1a-\uff20]/;

export function isBlank(text: string, at: number): boolean {
  return BLANK.test(text.charAt(at));
}

/** The end of the run of one kind (word, punctuation or blanks) that holds `at`. A `big` word ends only at a blank. */
export function runEnd(text: string, at: number, big = false): number {
  const kind = kindAt(text, at, big);
  let end = at;
  while (end < text.length && kindAt(text, end, big) === kind) end = nextBoundary(text, end);
  return end;
}

export function runStart(text: string, at: number, big = false): number {
  const kind = kindAt(text, at, big);
  let start = at;
  while (start > 0) {
    const before = previousBoundary(text, start);
    if (kindAt(text, before, big) !== kind) break;
    start = before;
  }
  return start;
}

/** The end of the word at or after `at`. */
export function wordEnd(text: string, at: number, big = false): number {
  let from = at;
  while (isBlank(text, from)) from = nextBoundary(text, from);
  return runEnd(text, from, big);
}

/** The start of the word before `at`. */
export function wordStart(text: string, at: number, big = false): number {
  let from = previousBoundary(text, at);
  while (from > 0 && isBlank(text, from)) from = previousBoundary(text, from);
  return runStart(text, from, big);
}

/** Each atom and each line break is a kind of its own. */
function kindAt(text: string, at: number, big: boolean): string | number {
  if (text[at] === '\n' || isAtomAt(text, at)) return at;
  if (isBlank(text, at)) return 'blank';
  return !big && PUNCTUATION.test(text.charAt(at)) ? 'punctuation' : 'word';
}
