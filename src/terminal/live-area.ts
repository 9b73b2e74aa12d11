import { BLANK, type Line, lineText, type Span } from '../text/line.js';
import { paintLine } from '../text/paint.js';
import type { ColorDepth } from '../text/theme.js';
import { lineWidth } from '../text/width.js';
import { ERASE_DOWN, ERASE_RIGHT, HIDE_CURSOR, moveRows, SHOW_CURSOR, toColumn, WRAP_OFF, WRAP_ON } from './escapes.js';
import { findShimmers, type Shimmer } from './shimmer.js';

// All but Latin, kana, Han and Hangul.
const DISPUTED_WIDTH = /[^ -\u02ff\u3041-\ud7a3]/g;
// A frame this recent may have reached the terminal after a resize that we had yet to hear of.
const IN_FLIGHT_MS = 150;

/** The rows below history that we may still rewrite. Each method returns the bytes that make its change. */
export class LiveArea {
  rows: readonly Line[] = [];
  shimmers: Shimmer[][] = [];
  /** Where the cursor is, from the area's top left. */
  cursor = { row: 0, column: 0 };
  private cursorShown = true;
  /** By row, when it was drawn with wrapping off. */
  private clippedAt: number[] = [];

  /** The rows, with a blank for each that a narrowed terminal may have cut off, which then took no extra row. */
  rowsSureToWrap(resizedAt: number): Line[] {
    return this.rows.map((row, index) => (resizedAt - (this.clippedAt[index] ?? 0) < IN_FLIGHT_MS ? BLANK : row));
  }

  /** Rewrites only what differs from the rows on screen. */
  draw(rows: readonly Line[], depth: ColorDepth, columns: number, hyperlinks = false): string {
    let bytes = '';
    for (const [index, row] of rows.entries()) bytes += this.drawRow(index, row, depth, columns, hyperlinks);
    if (rows.length < this.rows.length) bytes += this.moveTo(rows.length) + ERASE_DOWN;
    this.rows = rows;
    this.shimmers.length = rows.length;
    const caret = findCaret(rows);
    const { row, column } = caret ?? { row: 0, column: 0 };
    if (bytes !== '' || row !== this.cursor.row || column !== this.cursor.column) {
      bytes += this.moveTo(row) + toColumn(column);
    }
    this.cursor = { row, column };
    if (this.cursorShown !== (caret !== undefined)) bytes += caret ? SHOW_CURSOR : HIDE_CURSOR;
    this.cursorShown = caret !== undefined;
    return bytes;
  }

  /** Leaves the cursor at the start of the first row after history. */
  erase(rowsAboveCursor = this.cursor.row): string {
    const bytes = this.rows.length === 0 ? '' : moveRows(-rowsAboveCursor) + ERASE_DOWN;
    this.rows = [];
    this.shimmers = [];
    this.cursor = { row: 0, column: 0 };
    return bytes;
  }

  /** Something else had the terminal, and left the cursor showing. */
  forgetCursor(): void {
    this.cursorShown = true;
  }

  private drawRow(index: number, row: Line, depth: ColorDepth, columns: number, hyperlinks: boolean): string {
    const old = this.rows[index];
    const same = old ? sharedSpans(old, row) : 0;
    if (old && same === old.length && same === row.length) return '';
    const kept = row.at(-1)?.mark === 'fill' ? 0 : same;
    const column = lineWidth(row.slice(0, kept));
    const untouched = this.shimmers[index]?.filter((shimmer) => shimmer.column < column) ?? [];
    this.shimmers[index] = untouched.concat(findShimmers(row).filter((shimmer) => shimmer.column >= column));
    const move = this.moveTo(index);
    this.cursor = { row: index, column };
    const paint = paintLine(row.slice(kept), depth, hyperlinks);
    const clipped = maySpill(row, columns);
    this.clippedAt[index] = clipped ? Date.now() : 0;
    return move + toColumn(column) + ERASE_RIGHT + (clipped ? WRAP_OFF + paint + WRAP_ON : paint);
  }

  private moveTo(row: number): string {
    const down = row - this.cursor.row;
    // Only a line feed makes a new row at the bottom of the screen, or makes room when a row has wrapped after all.
    const bytes = down > 0 ? '\n'.repeat(down) : moveRows(down);
    this.cursor = { ...this.cursor, row };
    return bytes;
  }
}

/**
 * A row that the terminal measures wider than we do must not spill onto the next. Any other is left free to wrap:
 * if it reaches a terminal that has just narrowed, it has to take the rows that we will erase, or history goes instead.
 */
function maySpill(row: Line, columns: number): boolean {
  const disputed = lineText(row).match(DISPUTED_WIDTH);
  return disputed !== null && lineWidth(row) + disputed.length > columns;
}

function findCaret(rows: readonly Line[]): { row: number; column: number } | undefined {
  // A field is drawn below the list or the text that it belongs to, and has the better claim.
  for (let row = rows.length - 1; row >= 0; row--) {
    const line = rows[row] ?? BLANK;
    const at = line.findIndex(({ mark }) => mark === 'caret');
    if (at !== -1) return { row, column: lineWidth(line.slice(0, at)) };
  }
  return undefined;
}

/** How many spans the two rows start with alike. */
function sharedSpans(one: Line, other: Line): number {
  if (one === other) return one.length;
  const differs = one.findIndex((part, at) => !isSameSpan(part, other[at]));
  return differs === -1 ? one.length : differs;
}

function isSameSpan(one: Span, other: Span | undefined): boolean {
  if (!other || one.text !== other.text || one.mark !== other.mark) return false;
  return one.style === other.style || JSON.stringify(one.style) === JSON.stringify(other.style);
}
