import { isAtomAt } from './atoms.js';
import { boundaryAtOrAfter, boundaryAtOrBefore, nextBoundary, previousBoundary } from './boundaries.js';

const BLANK = /\s/;
const PUNCTUATION =
  /[!-/:-@[-^`{-~\xa1-\xbf\u060c\u061b\u061f\u0964\u0965\u2010-\u205e\u3001-\u3004\u3008-\u3020\u30fb\uff01-\uff0f\uff1a-\uff20]/;
/** Thai, Lao, Myanmar, Khmer, kana and Han, which put no spaces between words. */
const UNSPACED =
  /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3041-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\ud840-\ud8bf]/;
/** How far the segmenter looks each way. */
const REACH = 200;

let segmenter: Intl.Segmenter | undefined;

export function isBlank(text: string, at: number): boolean {
  return BLANK.test(text.charAt(at));
}

/** The end of the run of one kind (word, punctuation or blanks) that holds `at`. A `big` word ends only at a blank. */
export function runEnd(text: string, at: number, big = false): number {
  const kind = kindAt(text, at, big);
  if (kind === 'unspaced') return unspacedWord(text, at)[1];
  let end = at;
  while (end < text.length && kindAt(text, end, big) === kind) end = nextBoundary(text, end);
  return end;
}

export function runStart(text: string, at: number, big = false): number {
  const kind = kindAt(text, at, big);
  if (kind === 'unspaced') return unspacedWord(text, at)[0];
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

/** The word that holds `at`, by the dictionaries that come with Node. */
function unspacedWord(text: string, at: number): [start: number, end: number] {
  segmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' });
  const from = Math.max(0, at - REACH);
  const { index = 0, segment = '' } = segmenter.segment(text.slice(from, at + REACH)).containing(at - from) ?? {};
  return [boundaryAtOrBefore(text, from + index), boundaryAtOrAfter(text, from + index + segment.length)];
}

/** Each atom and each line break is a kind of its own. */
function kindAt(text: string, at: number, big: boolean): string | number {
  if (text[at] === '\n' || isAtomAt(text, at)) return at;
  if (isBlank(text, at)) return 'blank';
  if (big) return 'word';
  if (PUNCTUATION.test(text.charAt(at))) return 'punctuation';
  return UNSPACED.test(text.charAt(at)) ? 'unspaced' : 'word';
}
