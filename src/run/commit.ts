import type { Cell } from './cells.js';
import { type Draft, findActive, isClosed, removeActive } from './draft.js';
import { hasFailed } from './failure.js';
import type { Run } from './run.js';

/** Moves a settled cell that has rows to history, after the explore cell that it ends. */
export function commit(draft: Draft, cell: Cell): void {
  flushExploring(draft);
  append(draft, cell);
  draft.memory.ruleDue = true;
  if (draft.turn) countForClosingRule(draft, cell);
}

function countForClosingRule({ memory }: Draft, cell: Cell): void {
  if (cell.kind === 'explore') memory.failures += cell.calls.filter(hasFailed).length;
  else if (cell.kind !== 'notice' && hasFailed(cell)) memory.failures++;
  if (cell.kind === 'patch' && cell.status === 'completed') {
    memory.changedPaths = {
      paths: cell.changes.map(({ path, movedTo }) => movedTo ?? path),
      earlier: memory.changedPaths,
    };
  }
}

/** Adds a cell to history or, so that nothing lands inside a message, holds it until the message ends. */
export function append(draft: Draft, cell: Cell): void {
  removeActive(draft, cell.id);
  if (streamingMessage(draft)) draft.active = [...draft.active, cell];
  else draft.committed.push(cell);
}

export function releaseHeld(draft: Draft): void {
  for (const cell of draft.active) if (!isOpen(draft, cell)) append(draft, cell);
}

/** Commits the explore cell, unless one of its calls is still running. */
export function flushExploring(draft: Draft): void {
  const group = draft.memory.exploring === undefined ? undefined : findActive(draft, draft.memory.exploring);
  if (!group || isRunning(group)) return;
  draft.memory.exploring = undefined;
  commit(draft, group);
}

/** No further read joins the explore cell. It is committed now, or when its calls end. */
export function endExploring(draft: Draft): void {
  flushExploring(draft);
  draft.memory.exploring = undefined;
}

/** The message whose text is on its way. Its rows may be printed early, as nothing is committed before it. */
export function streamingMessage({ active, memory }: Run): Extract<Cell, { kind: 'message' }> | undefined {
  for (const cell of active) if (cell.kind === 'message' && memory.streaming.includes(cell.id)) return cell;
  return undefined;
}

export function isRunning(cell: Cell): boolean {
  if (cell.kind === 'explore') return cell.calls.some(isRunning);
  if (cell.kind === 'hook') return cell.outcome === 'running';
  return 'status' in cell && cell.status === 'running';
}

function isOpen(draft: Draft, cell: Cell): boolean {
  const { memory } = draft;
  if (cell.kind === 'unknown') return !isClosed(draft, cell.id);
  return isRunning(cell) || cell.id === memory.exploring || memory.streaming.includes(cell.id);
}
