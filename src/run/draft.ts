import type { Cell } from './cells.js';
import { hasId, withId } from './recent-ids.js';
import type { Memory, Run, Step, TurnStatus } from './run.js';

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

/** A private copy of a run that events are applied to. Its fields are replaced, and their values never changed. */
export interface Draft extends Writable<Run> {
  readonly memory: Writable<Memory>;
  readonly committed: Cell[];
  /** The time of the event being applied. */
  at: number | undefined;
}

export function openDraft(run: Run): Draft {
  const { session, active, turn, outcome, usage, terminals, questions } = run;
  const memory = { ...run.memory };
  return { session, active, turn, outcome, usage, terminals, questions, memory, committed: [], at: undefined };
}

export function closeDraft(draft: Draft): Step {
  const { session, active, turn, outcome, usage, terminals, questions, memory, committed } = draft;
  return { run: { session, active, turn, outcome, usage, terminals, questions, memory }, committed };
}

export function changeTurn(draft: Draft, change: Partial<TurnStatus>): void {
  if (draft.turn) draft.turn = { ...draft.turn, ...change };
}

/** An id for a cell that no source named. */
export function nextId(draft: Draft): string {
  return `cell-${++draft.memory.serial}`;
}

export function isClosed({ memory }: Run, id: string): boolean {
  return hasId(memory.closed, id);
}

export function markClosed({ memory }: Draft, id: string): void {
  memory.closed = withId(memory.closed, id);
  memory.overflow &&= { id, earlier: memory.overflow };
}

/** The last turn is over, so whatever starts now came late and nothing will end it. */
export function isBetweenTurns(draft: Draft): boolean {
  return draft.turn === undefined && draft.outcome !== undefined;
}

export function findActive(draft: Draft, id: string): Cell | undefined {
  return draft.active.find((cell) => cell.id === id);
}

/** Replaces the active cell that has this id, or adds it last. */
export function putActive(draft: Draft, cell: Cell): void {
  const index = draft.active.findIndex(({ id }) => id === cell.id);
  draft.active = index === -1 ? [...draft.active, cell] : draft.active.with(index, cell);
}

export function removeActive(draft: Draft, id: string): void {
  draft.active = draft.active.filter((cell) => cell.id !== id);
}
