import { BLANK, type Line, lineText } from './line.js';
import { lineSlicer } from './slice.js';
import { fittingLength, graphemes, lineWidth, textWidth } from './width.js';

export interface WrapOptions {
  /** Put before the first row, and before the others. Both count towards the width. */
  readonly first?: Line;
  readonly rest?: Line;
  /** Whether a row may end after a hyphen inside a word. It may by default. */
  readonly hyphens?: boolean;
}

const URL_LIKE = /^[(<["']*(?:[a-z][a-z\d+.-]*:\/\/|www\.|(?:localhost|[a-z\d-]+(?:\.[a-z\d-]+)+)(?::\d+)?[/?#])/i;
const LONGEST_URL = 4096;

/** Greedy word wrap. A word too long for a row is split, unless it is a URL. */
export function wrapLine(line: Line, width: number, options: WrapOptions = {}): Line[] {
  const { first = BLANK, rest = BLANK, hyphens = true } = options;
  const text = lineText(line);
  const slice = lineSlicer(line);
  const restRoom = width - lineWidth(rest);
  const rows: Line[] = [];
  let from = 0;
  do {
    const end = rowEnd(text, from, rows.length === 0 ? width - lineWidth(first) : restRoom, hyphens);
    let visibleEnd = end;
    while (visibleEnd > from && text[visibleEnd - 1] === ' ') visibleEnd--;
    rows.push((rows.length === 0 ? first : rest).concat(slice(from, visibleEnd)));
    for (from = end; text[from] === ' '; ) from++;
  } while (from < text.length);
  return rows;
}

/** Cuts a line into rows wherever the width runs out, and drops nothing. */
export function splitLine(line: Line, width: number): Line[] {
  const text = lineText(line);
  if (text.length * 2 <= width || (text.length < LONGEST_URL && textWidth(text) <= width)) return [line];
  const slice = lineSlicer(line);
  const rows: Line[] = [];
  for (let from = 0; from < text.length; ) {
    const end = hardEnd(text, from, width);
    rows.push(slice(from, end));
    from = end;
  }
  return rows;
}

function hardEnd(text: string, from: number, room: number): number {
  return from + (fittingLength(text, from, room) || (graphemes(text.slice(from, from + 64))[0] ?? '').length);
}

function rowEnd(text: string, from: number, room: number, hyphens: boolean): number {
  const limit = hardEnd(text, from, room);
  if (limit >= text.length || text[limit] === ' ') return limit;
  let wordStart = limit;
  while (wordStart > from && text[wordStart - 1] !== ' ') wordStart--;
  const word = text.slice(wordStart, wordStart + LONGEST_URL).split(' ', 1)[0] ?? '';
  if (word.length < LONGEST_URL && URL_LIKE.test(word)) return wordStart > from ? wordStart : wordStart + word.length;
  for (let at = limit; at > wordStart; at--) if (breaksBefore(text, at, hyphens)) return at;
  return wordStart > from ? wordStart : limit;
}

function breaksBefore(text: string, at: number, hyphens: boolean): boolean {
  if (text[at - 1] === '-') return hyphens && /^\w-\w$/.test(text.slice(at - 2, at + 1));
  return /^[\u3041-\u3096\u30a1-\u30fa\u3400-\u9fff\uac00-\ud7a3]/.test(text.charAt(at));
}
