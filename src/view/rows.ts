import { BLANK, DIM, type Line, type Span, type Style, spaces, span, textLines } from '../text/line.js';
import { graphemes, lineWidth } from '../text/width.js';
import { refitRow, wrapLine } from '../text/wrap.js';
import type { ViewContext } from './context.js';

/** What goes before the first row of a block, and before the others. */
export interface Gutter {
  readonly first: Line;
  readonly rest: Line;
}

// In code units: a family emoji has eleven.
const LONGEST_GRAPHEME = 16;

export const SPACE: Span = span(' ');
export const BULLET: Span = span('• ', DIM);
export const BULLETED: Gutter = hanging(BULLET);
export const BRANCH: Gutter = hanging(span('  └ ', DIM));
export const CONTINUATION: Line = [span('  │ ', DIM)];

/** A gutter whose later rows line up after `mark`. */
export function hanging(mark: Span): Gutter {
  return { first: [mark], rest: [spaces(lineWidth([mark]))] };
}

export function withGutter(rows: readonly Line[], { first, rest }: Gutter): Line[] {
  return rows.map((row, index) => (index === 0 ? first : rest).concat(row));
}

/** Wraps lines as one block under a gutter. */
export function wrapBlock(lines: readonly Line[], width: number, { first, rest }: Gutter): Line[] {
  return lines.flatMap((line, index) => wrapLine(line, width, { first: index === 0 ? first : rest, rest }));
}

export function wrapText(text: string, style: Style, width: number, gutter: Gutter): Line[] {
  return wrapBlock(textLines(text, style), width, gutter);
}

/** Wraps again whichever rows are still too wide. */
export function fitRows(rows: readonly Line[], width: number): Line[] {
  return rows.every((row) => lineWidth(row) <= width) ? [...rows] : rows.flatMap((row) => refitRow(row, width));
}

/** Rows after the blank row that parts them from what is above. No rows need none. */
export function afterBlank(rows: readonly Line[]): Line[] {
  return rows.length === 0 ? [] : [BLANK, ...rows];
}

/** Blocks one after another, with a blank row between those that show. */
export function joinBlocks(blocks: readonly (readonly Line[])[]): Line[] {
  return blocks.flatMap(afterBlank).slice(1);
}

/** Parts on one line, with a dim separator between those that show. */
export function separated(parts: readonly Line[], separator: string): Line {
  return parts.flatMap((part) => (part.length === 0 ? [] : [span(separator, DIM), ...part])).slice(1);
}

/** Stands for what was cut, and says where to find it. */
export function moreLines(count: number, { transcriptKey }: Pick<ViewContext, 'transcriptKey'>): string {
  return `… +${count} lines${transcriptKey ? ` (${transcriptKey} to view transcript)` : ''}`;
}

/** Text of at most `limit` graphemes, which ends in `...` if it was cut. */
export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const start = text.slice(0, (limit + 1) * LONGEST_GRAPHEME);
  const pieces = graphemes(start);
  if (pieces.length <= limit && start === text) return text;
  return `${pieces.slice(0, Math.max(0, limit - 3)).join('')}...`;
}

/** The first line of a script, with an ellipsis if there is more. */
export function firstLine(text: string): string {
  const [first = '', second] = text.trim().split('\n', 2);
  return second === undefined ? first : `${first} …`;
}
