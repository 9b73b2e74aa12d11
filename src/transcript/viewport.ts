import type { DialogContext } from '../dialogs/dialog.js';
import { type Line, lineText } from '../text/line.js';
import { bodyHeight } from './frame.js';
import { type Content, comparePlaces, type Place, type Row, Sheet, START } from './sheet.js';

/** A place that outlasts a resize: at another width it is found again by the text above it in its section. */
export interface Anchor extends Place {
  readonly width: number;
  readonly charsAbove: number;
}

export interface Position {
  /** Absent at the bottom, where the pager follows what arrives. */
  readonly top?: Anchor;
  /** Where the user last put the cursor. */
  readonly cursor?: Place;
}

/** What is in sight. */
export interface Viewport {
  readonly sheet: Sheet;
  readonly height: number;
  readonly top: Place;
  readonly atBottom: boolean;
  readonly rows: readonly Row[];
  /** The first row in sight of the current cell. */
  readonly cursor?: Row;
  /** The user put the cursor there, and it did not merely come to rest in sight. */
  readonly cursorChosen: boolean;
}

export const TOP: Anchor = { ...START, width: 0, charsAbove: 0 };

export function viewportOf(position: Position, content: Content, context: DialogContext): Viewport {
  const sheet = new Sheet(content, context);
  const height = bodyHeight(context.height);
  const bottom = sheet.bottom(height);
  const wanted = position.top ? sheet.move(placeOf(position.top, sheet), 0) : bottom;
  const atBottom = comparePlaces(wanted, bottom) >= 0;
  const top = atBottom ? bottom : wanted;
  const rows = sheet.take(top, 1, height);
  const stops = rows.filter(isStop);
  const { cursor } = position;
  const subject = cursor && sheet.sectionsAt(cursor.cell)[cursor.section]?.subject;
  const chosen = stops.find(({ section, place }) => section.subject === subject && place.cell === cursor?.cell);
  const resting = position.top ? stops[0] : latestCommand(stops);
  return { sheet, height, top, atBottom, rows, cursor: chosen ?? resting, cursorChosen: chosen !== undefined };
}

/** Whether the cursor can rest on a row. */
export function isStop({ section, place, line }: Row): boolean {
  return section.subject.kind !== 'separator' && !(section.opens && place.row === 0) && lineText(line).trim() !== '';
}

/** The `top` that puts `place` on the first row, or as near as the end of the transcript allows. */
export function scrolledTo({ sheet, height }: Viewport, place: Place): Anchor | undefined {
  if (comparePlaces(sheet.move(place, 0), sheet.bottom(height)) >= 0) return undefined;
  const above = sheet.linesAt(place).slice(0, place.row);
  return { ...place, width: sheet.view.width, charsAbove: above.reduce((sum, line) => sum + inkOf(line), 0) };
}

export function isInSight({ rows }: Viewport, place: Place): boolean {
  return rows.some((row) => comparePlaces(row.place, place) === 0);
}

/** Exact at the ends. Between them every cell counts the same, since most have never been drawn. */
export function percentOf({ sheet, top, atBottom }: Viewport): number {
  if (atBottom) return 100;
  const inCell = (top.section + top.row / sheet.linesAt(top).length) / sheet.sectionsAt(top.cell).length;
  if (sheet.take(top, -1, 1).length === 0) return 0;
  return Math.min(99, Math.max(1, Math.round((100 * (top.cell + inCell)) / sheet.cellCount)));
}

function latestCommand(stops: readonly Row[]): Row | undefined {
  const last = stops.findLast(({ section }) => section.subject.kind === 'command') ?? stops.at(-1);
  return stops.find(({ section }) => section.subject === last?.section.subject);
}

function placeOf(anchor: Anchor, sheet: Sheet): Place {
  if (anchor.width === sheet.view.width || anchor.row === 0) return anchor;
  let seen = 0;
  const lines = sheet.linesAt(anchor);
  const row = lines.findIndex((line) => {
    seen += inkOf(line);
    return seen > anchor.charsAbove;
  });
  return { cell: anchor.cell, section: anchor.section, row: row === -1 ? lines.length : row };
}

/** Wrapping adds and drops spaces, but little else. */
function inkOf(line: Line): number {
  return lineText(line).replaceAll(' ', '').length;
}
