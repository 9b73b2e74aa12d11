import type { Cell } from '../run/cells.js';
import { hasFailed } from '../run/failure.js';
import { findMatch, type Hit } from './search.js';
import { subjectsOf } from './sections.js';
import type { Direction } from './sheet.js';
import { isInSight, isStop, type Position, scrolledTo, type Viewport } from './viewport.js';

/** What a move changes of the pager. */
export interface Move extends Position {
  readonly hit?: Hit;
  readonly notice?: string;
}

const LANDMARKS = {
  failure: hasFailed,
  prompt: (cell: Cell): boolean => cell.kind === 'user',
  patch: (cell: Cell): boolean => cell.kind === 'patch' || (cell.kind === 'diff' && cell.changes.length > 0),
};

export function scroll(viewport: Viewport, rows: number): Move {
  return { top: scrolledTo(viewport, viewport.sheet.move(viewport.top, rows)) };
}

/** Goes to the nearest cell of a kind, counting from the cursor if the user put it in sight, else from the edge. */
export function jumpTo(viewport: Viewport, landmark: keyof typeof LANDMARKS, direction: Direction): Move {
  const { sheet, rows, top, cursor, cursorChosen } = viewport;
  const isLandmark = LANDMARKS[landmark];
  const edge = direction === 1 ? top : (rows.at(-1)?.place ?? top);
  const start = cursorChosen ? cursor : undefined;
  const candidates = sheet.circle(start?.place ?? edge, direction, (cell) => subjectsOf(cell).some(isLandmark));
  for (const { section, place, wrapped } of candidates) {
    if (!section.opens || !isLandmark(section.subject) || (!wrapped && section.subject === start?.section.subject))
      continue;
    return { top: scrolledTo(viewport, place), cursor: place, notice: wrapNotice(wrapped, direction) };
  }
  return { notice: `No ${landmark} in the transcript` };
}

/** Moves the cursor by one cell, and scrolls only if that cell is out of sight. */
export function stepCursor(viewport: Viewport, direction: Direction): Move {
  const { sheet, cursor, top } = viewport;
  for (const row of sheet.rowsFrom(cursor?.place ?? top, direction)) {
    const { place, section } = row;
    if (section.subject === cursor?.section.subject || !isStop(row)) continue;
    if (isInSight(viewport, place)) return { cursor: place };
    const opening = sheet.sectionsAt(place.cell).findIndex(({ subject }) => subject === section.subject);
    return { top: scrolledTo(viewport, { cell: place.cell, section: opening, row: 0 }), cursor: place };
  }
  return {};
}

export function goToMatch(viewport: Viewport, query: string, current: Hit | undefined, direction: Direction): Move {
  if (query === '') return { notice: 'No search yet' };
  const found = findMatch(viewport, query, current, direction);
  if (!found) return { hit: undefined, notice: `No match for ${query}` };
  const { hit, wrapped } = found;
  const move = { hit, cursor: hit, notice: wrapNotice(wrapped, direction) };
  if (isInSight(viewport, hit) && isInSight(viewport, { ...hit, row: hit.lastRow })) return move;
  return { ...move, top: scrolledTo(viewport, viewport.sheet.move(hit, -Math.floor(viewport.height / 3))) };
}

function wrapNotice(wrapped: boolean, direction: Direction): string | undefined {
  if (!wrapped) return undefined;
  return direction === 1 ? 'Continued from the top' : 'Continued from the bottom';
}
