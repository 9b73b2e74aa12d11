import { BLANK, type Line, lineText, spaces } from './line.js';
import { breaksBetween, isAlphanumeric } from './line-break.js';
import { linkAddresses } from './link.js';
import { lineSlicer } from './slice.js';
import { hasUrl, isUrl, urlAt } from './url.js';
import { fittingLength, graphemes, lineWidth, textWidth } from './width.js';

export interface WrapOptions {
  /** Put before the first row, and before the others. Both count towards the width. */
  readonly first?: Line;
  readonly rest?: Line;
  /** Whether a row may end after a hyphen inside a word. It may by default. */
  readonly hyphens?: boolean;
  /** Whether a URL stays whole, even if its row is then too wide. It does by default. */
  readonly urls?: boolean;
}

const LEAST_REFIT_ROOM = 8;

/** Greedy word wrap. A word too long for a row is split, unless it is a URL. A line with a URL breaks only at spaces. */
export function wrapLine(line: Line, width: number, options: WrapOptions = {}): Line[] {
  const { first = BLANK, rest = BLANK, hyphens = true, urls = true } = options;
  const text = lineText(line);
  // A terminal finds an address by itself, unless it runs over the end of a row.
  const slice = lineSlicer(text.includes('://') ? linkAddresses(line, urls ? width - lineWidth(rest) : 0) : line);
  const rows: Line[] = [];
  let keepsUrls: boolean | undefined;
  let from = 0;
  do {
    const margin = rows.length === 0 ? first : rest;
    let end = hardEnd(text, from, width - lineWidth(margin));
    if (end < text.length) {
      keepsUrls ??= urls && hasUrl(text);
      end = keepsUrls ? spaceEnd(text, from, end) : wordEnd(text, from, end, hyphens);
    }
    let visibleEnd = end;
    while (visibleEnd > from && text[visibleEnd - 1] === ' ') visibleEnd--;
    rows.push(margin.concat(slice(from, visibleEnd)));
    from = skipSpaces(text, end);
  } while (from < text.length);
  return rows;
}

/** Wraps a finished row that is too wide under its own indentation, as Codex does as it prints. A lone URL is left be. */
export function refitRow(row: Line, width: number): Line[] {
  const text = lineText(row);
  if (textWidth(text) <= width) return [row];
  const content = text.replace(/^[ >│└]+/, '');
  if (!content.includes(' ') && isUrl(content)) return [row];
  const indent = Math.min(text.length - text.trimStart().length, Math.max(2, width - LEAST_REFIT_ROOM));
  return wrapLine(row, width, { rest: [spaces(indent)] });
}

/** Cuts a line into rows wherever the width runs out, and drops nothing. */
export function splitLine(line: Line, width: number): Line[] {
  const text = lineText(line);
  if (text.length * 2 <= width || hardEnd(text, 0, width) === text.length) return [line];
  const slice = lineSlicer(linkAddresses(line, 0));
  const rows: Line[] = [];
  for (let from = 0; from < text.length; ) {
    const end = hardEnd(text, from, width);
    rows.push(slice(from, end));
    from = end;
  }
  return rows;
}

/** The end of what fits, and of one grapheme at least. */
function hardEnd(text: string, from: number, room: number): number {
  return from + (fittingLength(text, from, room) || (graphemes(text.slice(from, from + 64))[0] ?? '').length);
}

/** The last place up to `limit` where a row may end, or `limit` if there is none. */
function wordEnd(text: string, from: number, limit: number, hyphens: boolean): number {
  const pieces = graphemes(text.slice(from, limit));
  const next = skipSpaces(text, limit);
  if (next === text.length) return limit;
  let right = text.charAt(next);
  let spaced = next > limit;
  let end = limit;
  for (let left = pieces.pop(); left !== undefined; left = pieces.pop()) {
    if (left !== ' ') {
      if (breaksBetween(left, right, spaced)) return end;
      if (hyphens && left === '-' && !spaced && isAlphanumeric(right) && isAlphanumeric(pieces.at(-1) ?? ''))
        return end;
      right = left;
    }
    spaced = left === ' ';
    end -= left.length;
  }
  // Indentation counts as a word, so what cannot follow it whole starts on the next row.
  return spaced && breaksBetween('a', right, true) ? skipSpaces(text, from) : limit;
}

function spaceEnd(text: string, from: number, limit: number): number {
  const start = skipSpaces(text, from);
  for (let end = limit; end > start; end--) if (text[end] === ' ') return end;
  const url = urlAt(text, start);
  if (!url) return limit;
  // Codex counts indentation as a word only before a URL that is alone on its line.
  return start > from && start + url.length === text.length ? start : start + url.length;
}

function skipSpaces(text: string, from: number): number {
  let at = from;
  while (text[at] === ' ') at++;
  return at;
}
