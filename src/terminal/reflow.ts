import type { Line } from '../text/line.js';
import { splitLine } from '../text/wrap.js';
import type { LiveArea } from './live-area.js';

/**
 * What a terminal does with rows that no longer fit. Most rewrap them and keep the cursor on its character.
 * xterm.js leaves the cursor's own row alone, and moves the cursor down for every row that it adds, even below.
 */
export type Reflow = 'with-cursor' | 'xterm.js' | 'none';

/** A terminal's secondary device attributes. */
export interface Device {
  readonly id: number;
  readonly version: number;
}

export function reflowOf(device: Device): Reflow {
  if (device.id === 0 && device.version === 276) return 'xterm.js';
  // xterm itself and the Linux console cut rows off. Others borrow xterm's id with far higher versions.
  return device.id === 41 && device.version < 1000 ? 'none' : 'with-cursor';
}

export function reflowedHeight(rows: readonly Line[], columns: number): number {
  let height = 0;
  for (const row of rows) height += splitLine(row, columns).length;
  return height;
}

/** How far the top of the live area is above the cursor after a resize that took `rowsLost` from the height. */
export function rowsAboveCursor(
  area: LiveArea,
  reflow: Reflow,
  columns: number,
  rowsLost: number,
  resizedAt = Date.now(),
): number {
  // In doubt, count too few: that leaves a stale row, where too many would erase history.
  const rows = area.rowsSureToWrap(resizedAt);
  const { cursor } = area;
  if (reflow === 'none') return cursor.row;
  const above = reflowedHeight(rows.slice(0, cursor.row), columns);
  if (reflow === 'with-cursor') return above + Math.floor(cursor.column / columns);
  // Rows under the cursor are the first to go when the screen shortens.
  const below = rows.slice(cursor.row + 1, Math.max(0, rows.length - Math.max(0, rowsLost)));
  return above + reflowedHeight(below, columns) - below.length;
}
