import type { Cell } from './cells.js';

/** How long a call took, if it has ended and the source tells. */
export function durationOf(cell: Cell): number | undefined {
  if ('durationMs' in cell && cell.durationMs !== undefined) return cell.durationMs;
  const ended = 'status' in cell ? ['completed', 'failed', 'interrupted'].includes(cell.status) : cell.kind === 'hook';
  const { startedAt, endedAt } = cell;
  // A call that was recorded only once has one time for both ends.
  return ended && startedAt !== undefined && endedAt !== undefined && endedAt > startedAt
    ? endedAt - startedAt
    : undefined;
}
