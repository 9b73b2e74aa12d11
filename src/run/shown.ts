import type { Cell } from './cells.js';
import type { Run } from './run.js';
import { elapsedMs } from './turns.js';

/** Most hooks are over at once, and would only flicker. */
const HOOK_DELAY_MS = 300;

/** The active cells to draw. A call that waits for approval or review is not running, so it is left out. */
export function shownCells({ active, turn }: Run, now?: number): Cell[] {
  const isShown = (cell: Cell): boolean => {
    if (turn?.awaitingApproval.includes(cell.id) || turn?.reviews?.some(({ callId }) => callId === cell.id))
      return false;
    if (cell.kind !== 'hook' || cell.outcome !== 'running') return true;
    return now === undefined || cell.startedAt === undefined || now - cell.startedAt >= HOOK_DELAY_MS;
  };
  return active.flatMap((cell): Cell[] => {
    if (cell.kind !== 'explore' || cell.calls.every(isShown)) return isShown(cell) ? [cell] : [];
    const calls = cell.calls.filter(isShown);
    return calls.length > 0 ? [{ ...cell, calls }] : [];
  });
}

/** How long until time alone changes what is shown: the next second of the turn, or a hook's appearing. */
export function nextChangeIn({ active, turn }: Run, now: number | undefined): number | undefined {
  if (!turn || now === undefined || turn.pausedAt !== undefined) return undefined;
  const hooks = active.flatMap(({ kind, startedAt }) =>
    kind === 'hook' ? [(startedAt ?? 0) + HOOK_DELAY_MS - now] : [],
  );
  return Math.min(1000 - ((elapsedMs(turn, now) ?? 0) % 1000), ...hooks.filter((wait) => wait > 0)) + 1;
}
