import { CARET, CYAN, type Line, lineText, restyle, type Style, YELLOW } from '../text/line.js';
import { lineSlicer } from '../text/slice.js';
import { graphemes } from '../text/width.js';
import { matchesIn, patternOf } from './matches.js';
import type { Hit } from './search.js';
import { comparePlaces } from './sheet.js';
import type { Viewport } from './viewport.js';

const CURSOR: Style = { inverse: true, dim: false };
const MATCH: Style = { ...CURSOR, ...YELLOW, bg: undefined };
const CURRENT_MATCH: Style = { ...MATCH, ...CYAN, bold: true, underline: true };
// Rows beyond each edge of the screen in which a match in sight may start or end.
const OVERSCAN = 2;

/** The rows in sight, with the cursor on the current cell's first character and every match lit. */
export function markedLines(viewport: Viewport, query: string, current: Hit | undefined): Line[] {
  const { sheet, top, height, cursor } = viewport;
  const above = query === '' ? [] : sheet.take(top, -1, OVERSCAN).reverse();
  const rows = query === '' ? viewport.rows : [...above, ...sheet.take(top, 1, height + OVERSCAN)];
  const cursorRow = rows.findIndex(({ place }) => cursor && comparePlaces(place, cursor.place) === 0);
  const lines = rows.map(({ line }, at) => (at === cursorRow ? withCursor(line) : line));
  const shown = (all: Line[]): Line[] =>
    all.map((line, at) => (sheet.view.theme.screenReader && at === cursorRow ? [CARET, ...line] : line));
  if (query === '') return shown(lines);
  for (const match of matchesIn(lines, patternOf(query), sheet.view.width)) {
    const start = rows[match[0].row]?.place;
    const isCurrent = start && current && comparePlaces(start, current) === 0 && match[0].from === current.column;
    for (const { row, from, to } of match) {
      lines[row] = marked(lines[row] ?? [], from, to, isCurrent ? CURRENT_MATCH : MATCH);
    }
  }
  return shown(lines).slice(above.length, above.length + height);
}

function withCursor(line: Line): Line {
  const text = lineText(line);
  const from = text.length - text.trimStart().length;
  return marked(line, from, from + (graphemes(text.slice(from))[0]?.length ?? 0), CURSOR);
}

function marked(line: Line, from: number, to: number, style: Style): Line {
  const slice = lineSlicer(line.filter((part) => !part.mark));
  const fill = line.filter((part) => part.mark);
  return [...slice(0, from), ...restyle(slice(from, to), style), ...slice(to, Infinity), ...fill];
}
