import { breaksBefore, hasUrl, isUrl, LONGEST_URL } from './breaks.js';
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

type BreakRule = (at: number) => boolean;

/** Greedy word wrap. A word too long for a row is split, unless it is a URL. */
export function wrapLine(line: Line, width: number, options: WrapOptions = {}): Line[] {
  const { first = BLANK, rest = BLANK, hyphens = true } = options;
  const text = lineText(line);
  const slice = lineSlicer(line);
  const restRoom = width - lineWidth(rest);
  // Codex breaks a line that holds a URL only at its spaces. Most lines fit, and are never searched for one.
  let spacesOnly: boolean | undefined;
  const mayBreak: BreakRule = (at) => {
    spacesOnly ??= hasUrl(text);
    return spacesOnly ? text[at - 1] === ' ' : breaksBefore(text, at, hyphens);
  };
  const rows: Line[] = [];
  let from = 0;
  do {
    const end = rowEnd(text, from, rows.length === 0 ? width - lineWidth(first) : restRoom, mayBreak);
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

function rowEnd(text: string, from: number, room: number, mayBreak: BreakRule): number {
  const limit = hardEnd(text, from, room);
  // Spaces may hang over the edge.
  let next = limit;
  while (text[next] === ' ') next++;
  if (next >= text.length || mayBreak(next)) return limit;
  let at = limit;
  for (const grapheme of graphemes(text.slice(from, limit)).slice(1).reverse()) {
    at -= grapheme.length;
    if (grapheme !== ' ' && mayBreak(at)) return at;
  }
  return urlEnd(text, from) ?? limit;
}

/** Where the row's first word ends, if it is a URL. */
function urlEnd(text: string, from: number): number | undefined {
  if (from > 0 && text[from - 1] !== ' ') return undefined;
  const word = text.slice(from, from + LONGEST_URL).split(' ', 1)[0] ?? '';
  return isUrl(word) ? from + word.length : undefined;
}
