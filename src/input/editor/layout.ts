import { fittingLength, textWidth } from '../../text/width.js';
import { ATOM, type Atoms, atomLabels } from './atoms.js';
import { boundaryAtOrAfter, lineEnd, lineStart, nextBoundary, previousBoundary } from './boundaries.js';
import { type Editor, moveTo } from './editor.js';

/** Offsets of one wrapped row. Spaces between `shownEnd` and `end` hang past the edge. */
export interface Row {
  readonly start: number;
  readonly shownEnd: number;
  readonly end: number;
}

export interface Layout {
  readonly text: string;
  readonly width: number;
  readonly atoms: Atoms;
  /** What is drawn in place of each atom and tab. */
  readonly labels: ReadonlyMap<string, string>;
}

export const LABELLED = new RegExp(`(\\t|${ATOM.source})`, 'u');

/** Where a row ends can depend on this many rows after it. */
const LOOK_AHEAD = 2;
const REMEMBERED_LINES = 64;
/** Long lines as they were last wrapped, by where they start. */
const wrapped = new Map<number, { readonly layout: Layout; readonly rows: readonly Row[] }>();

export function layoutOf({ text, atoms }: Editor, width: number): Layout {
  return { text, atoms, width: Math.max(1, width), labels: atomLabels(text, atoms).set('\t', '    ') };
}

/** The row that holds `cursor`, with up to `reach` rows each side. Lines further off are not looked at. */
export function rowsAround(layout: Layout, cursor: number, reach: number): { rows: Row[]; index: number } {
  const { text } = layout;
  let rows = wrapFrom(layout, lineStart(text, cursor), cursor);
  for (let first = rows[0]; first && first.start > 0 && rows.length <= reach; first = rows[0]) {
    rows = wrapFrom(layout, lineStart(text, first.start - 1), first.start - 1).concat(rows);
  }
  rows = rows.slice(-reach - 1);
  const index = rows.length - 1;
  for (let last = rows.at(-1); last && last.end < text.length && rows.length <= index + reach; last = rows.at(-1)) {
    const start = text[last.end] === '\n' ? last.end + 1 : last.end;
    rows.push(rowAt(layout, start, lineEnd(text, start)));
  }
  return { rows, index };
}

/** Up or down one wrapped row; past the first or last row, to that end of the text. */
export function moveVertically(editor: Editor, width: number, step: -1 | 1): Editor {
  const layout = layoutOf(editor, width);
  const { rows, index } = rowsAround(layout, editor.cursor, 1);
  const target = rows[index + step];
  if (!target) return moveTo(editor, step < 0 ? 0 : editor.text.length);
  const goal = editor.goal ?? columnsBetween(layout, rows[index]?.start ?? 0, editor.cursor);
  const wraps = target.end < lineEnd(editor.text, target.end);
  const last = wraps ? previousBoundary(editor.text, target.end) : target.end;
  return moveTo(editor, fittingEnd(layout, target.start, last, goal), goal);
}

export function columnsBetween({ text, labels }: Layout, from: number, to: number): number {
  let columns = 0;
  for (const piece of text.slice(from, to).split(LABELLED)) columns += textWidth(labels.get(piece) ?? piece);
  return columns;
}

/** How far from `from`, and no further than `limit`, the text fits in `columns`. */
export function fittingEnd({ text, labels }: Layout, from: number, limit: number, columns: number): number {
  const line = text.slice(from, limit);
  let room = columns;
  for (let at = 0; ; ) {
    // Measuring an atom or a tab as if it were text would load Unicode's tables for nothing.
    const near = line.slice(at, at + room + 2).search(LABELLED);
    const fitting = fittingLength(near === -1 ? line : line.slice(0, at + near), at, room);
    const match = LABELLED.exec(line.slice(at, at + fitting + 2));
    if (!match || match.index > fitting) return from + at + fitting;
    room -= textWidth(line.slice(at, at + match.index)) + (labels.get(match[0]) ?? '').length;
    at += match.index;
    if (room < 0) return from + at;
    at += match[0].length;
  }
}

/** The rows of the line that starts at `start`, as far as the one that holds `cursor`. */
function wrapFrom(layout: Layout, start: number, cursor: number): Row[] {
  const limit = lineEnd(layout.text, cursor);
  const rows = unchangedRows(layout, start, cursor);
  for (let row = rows.at(-1); !row || (row.end <= cursor && row.end < limit); row = rows.at(-1)) {
    rows.push(rowAt(layout, row?.end ?? start, limit));
  }
  if (wrapped.size >= REMEMBERED_LINES) wrapped.clear();
  if (rows.length > LOOK_AHEAD) wrapped.set(start, { layout, rows });
  return rows;
}

/** The rows before `cursor` that still stand from the last time, so that a key never wraps a long line afresh. */
function unchangedRows({ text, width, atoms }: Layout, start: number, cursor: number): Row[] {
  const { layout: old, rows = [] } = wrapped.get(start) ?? {};
  if (old?.width !== width || old.atoms !== atoms) return [];
  for (let dropped = 1; dropped < rows.length; dropped *= 2) {
    const end = rows.at(-dropped)?.end ?? 0;
    if (end <= cursor && text.slice(start, end) === old.text.slice(start, end))
      return rows.slice(0, -dropped - LOOK_AHEAD);
  }
  return [];
}

function rowAt(layout: Layout, start: number, limit: number): Row {
  const { text, width } = layout;
  let shownEnd = fittingEnd(layout, start, limit, width);
  if (shownEnd === start && start < limit) shownEnd = nextBoundary(text, start);
  let end = shownEnd;
  while (end < limit && text[end] === ' ') end++;
  if (end > shownEnd) return { start, shownEnd, end: boundaryAtOrAfter(text, end) };
  if (end === limit) return { start, shownEnd, end };
  while (end > start && !isBreakAfter(text, end - 1)) end--;
  if (end > start) shownEnd = boundaryAtOrAfter(text, end);
  return { start, shownEnd, end: shownEnd };
}

function isBreakAfter(text: string, at: number): boolean {
  return text[at] === ' ' || (text[at] === '-' && /^[a-z\d]-[a-z\d]$/i.test(text.slice(at - 1, at + 2)));
}
