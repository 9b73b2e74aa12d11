import type { Cell } from '../run/cells.js';
import { hasFailed } from '../run/failure.js';
import { subjectsOf } from './blocks.js';
import { isInSight, isStop, type Position, type Screen, scrolledTo } from './screen.js';
import { findMatch, type Hit } from './search.js';
import type { Direction } from './sheet.js';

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

export function scroll(screen: Screen, rows: number): Move {
  return { top: scrolledTo(screen, screen.sheet.move(screen.top, rows)) };
}

/** Goes to the nearest cell of a kind, counting from the cursor if the user put it in sight, else from the edge. */
export function jumpTo(screen: Screen, landmark: keyof typeof LANDMARKS, direction: Direction): Move {
  const { sheet, rows, top, cursor, cursorChosen } = screen;
  const isLandmark = LANDMARKS[landmark];
  const edge = direction === 1 ? top : (rows.at(-1)?.place ?? top);
  const start = cursorChosen ? cursor : undefined;
  const candidates = sheet.circle(start?.place ?? edge, direction, (cell) => subjectsOf(cell).some(isLandmark));
  for (const { block, place, wrapped } of candidates) {
    if (!block.opens || !isLandmark(block.subject) || (!wrapped && block.subject === start?.block.subject)) continue;
    return { top: scrolledTo(screen, place), cursor: place, notice: wrapNotice(wrapped, direction) };
  }
  return { notice: `No ${landmark} in the transcript` };
}

/** Moves the cursor by one cell, and scrolls only if that cell is out of sight. */
export function stepCursor(screen: Screen, direction: Direction): Move {
  const { sheet, cursor, top } = screen;
  for (const row of sheet.rowsFrom(cursor?.place ?? top, direction)) {
    const { place, block } = row;
    if (block.subject === cursor?.block.subject || !isStop(row)) continue;
    if (isInSight(screen, place)) return { cursor: place };
    const opening = sheet.blocksAt(place.cell).findIndex(({ subject }) => subject === block.subject);
    return { top: scrolledTo(screen, { cell: place.cell, block: opening, row: 0 }), cursor: place };
  }
  return {};
}

export function goToMatch(screen: Screen, query: string, current: Hit | undefined, direction: Direction): Move {
  if (query === '') return { notice: 'No search yet' };
  const found = findMatch(screen, query, current, direction);
  if (!found) return { hit: undefined, notice: `No match for ${query}` };
  const { hit, wrapped } = found;
  const move = { hit, cursor: hit, notice: wrapNotice(wrapped, direction) };
  if (isInSight(screen, hit) && isInSight(screen, { ...hit, row: hit.lastRow })) return move;
  return { ...move, top: scrolledTo(screen, screen.sheet.move(hit, -Math.floor(screen.height / 3))) };
}

function wrapNotice(wrapped: boolean, direction: Direction): string | undefined {
  if (!wrapped) return undefined;
  return direction === 1 ? 'Continued from the top' : 'Continued from the bottom';
}
