import type { Cell } from './cells.js';
import type { Run } from './run.js';

/** Most hooks are over at once, and would only flicker. */
export const HOOK_DELAY_MS = 300;

/** The active cells to draw. A call that waits for approval is not running, so only the approval shows it. */
export function shownCells({ active, turn }: Run, now?: number): Cell[] {
  const isShown = (cell: Cell): boolean => {
    if (turn?.awaitingApproval.includes(cell.id)) return false;
    if (cell.kind !== 'hook' || cell.outcome !== 'running') return true;
    return now === undefined || cell.startedAt === undefined || now - cell.startedAt >= HOOK_DELAY_MS;
  };
  return active.flatMap((cell): Cell[] => {
    if (cell.kind !== 'explore' || cell.calls.every(isShown)) return isShown(cell) ? [cell] : [];
    const calls = cell.calls.filter(isShown);
    return calls.length > 0 ? [{ ...cell, calls }] : [];
  });
}
