import { type Line, lineText } from '../text/line.js';
import { textWidth } from '../text/width.js';

/** Part of a row, by offsets into its text. */
export interface Range {
  readonly row: number;
  readonly from: number;
  readonly to: number;
}

/** One range for each row that the match runs over. */
export type Match = readonly [Range, ...Range[]];

// Stands for a break that wrapping made. No row can hold this character.
const WRAP = '\r';
const GUTTER = /^ *(?:[│>] +)*/;
// Some cells wrap a little short of the edge.
const MARGIN = 2;
const LONGEST_QUERY = 256;

/** Matches `query` as plain text wherever rows break it, and ignores case unless it has a capital. */
export function patternOf(query: string): RegExp {
  const parts = Array.from(query.slice(0, LONGEST_QUERY).replace(/\s+/g, ' '), (char) =>
    char === ' ' ? `[ \\t${WRAP}]{1,16}` : char.replace(/[\\^$.*+?()[\]{}|]/, '\\$&'),
  );
  return new RegExp(parts.join(`${WRAP}?`), query === query.toLowerCase() ? 'gi' : 'g');
}

export function* matchesIn(lines: readonly Line[], pattern: RegExp, width: number): Generator<Match> {
  const { text, rows } = unwrap(lines, width);
  let row = 0;
  for (const found of text.matchAll(pattern)) {
    while ((rows[row + 1]?.start ?? Infinity) <= found.index) row++;
    const end = found.index + found[0].length;
    const ranges: Range[] = [];
    for (let at = row, each = rows[at]; each && each.start < end; each = rows[++at]) {
      const shift = each.gutter - each.start;
      ranges.push({ row: at, from: Math.max(found.index, each.start) + shift, to: end + shift });
    }
    const [first, ...rest] = ranges;
    if (first) yield [first, ...rest];
  }
}

/** Joins rows. A row carries on the one before if its first word would not have fitted there. */
function unwrap(lines: readonly Line[], width: number): { text: string; rows: { start: number; gutter: number }[] } {
  let text = '';
  let room = Infinity;
  const rows = lines.map((line) => {
    const row = lineText(line);
    const indent = GUTTER.exec(row)?.[0].length ?? 0;
    const wrapped = textWidth(row.slice(indent).split(' ', 1)[0] ?? '') >= room;
    const gutter = wrapped ? indent : 0;
    text += wrapped ? WRAP : '\n';
    const start = text.length;
    text += row.slice(gutter);
    room = width - MARGIN - textWidth(row);
    return { start, gutter };
  });
  return { text, rows };
}
