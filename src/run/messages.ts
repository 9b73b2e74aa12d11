import type { MessageItem, PlanItem } from '../protocol/items.js';
import type { CellOf } from './cells.js';
import { append, commit, endExploring, releaseHeld } from './commit.js';
import { changeTurn, type Draft, findActive, markClosed, nextId, putActive } from './draft.js';
import { endWait } from './terminals.js';

type Prose = CellOf<'message' | 'plan'>;

/** A message or plan becomes a cell with its first text, so one that stays empty leaves no trace. */
export function growProse(draft: Draft, item: MessageItem | PlanItem, added: string): void {
  const open = findProse(draft, item.id);
  if (!open && added.trim() === '') return;
  if (!open) begin(draft, item);
  putActive(draft, open ? { ...open, text: open.text + added } : { ...item, text: added, startedAt: draft.at });
  if (!draft.turn?.answering && added.includes('\n')) changeTurn(draft, { answering: true });
}

export function completeProse(draft: Draft, item: MessageItem | PlanItem): void {
  const open = findProse(draft, item.id);
  // What is on screen already stands, unless the whole text has something that the deltas lacked.
  const text = open?.text.includes(item.text.trim()) ? open.text : item.text;
  if (text.trim() === '') return;
  if (!open) begin(draft, item);
  settle(draft, { startedAt: open?.startedAt, endedAt: draft.at, ...item, text });
}

/** Keeps the text of whatever was still streaming. */
export function abandonProse(draft: Draft, kind?: Prose['kind']): void {
  for (const id of draft.memory.streaming) {
    const open = findProse(draft, id);
    if (!open || (kind && open.kind !== kind)) continue;
    markClosed(draft, id);
    settle(draft, open);
  }
}

export function findProse(draft: Draft, id: string): Prose | undefined {
  const cell = findActive(draft, id);
  return (cell?.kind === 'message' || cell?.kind === 'plan') && draft.memory.streaming.includes(id) ? cell : undefined;
}

function begin(draft: Draft, { kind, id }: MessageItem | PlanItem): void {
  // A model writes one message at a time, so an earlier one that is still open has lost its end.
  abandonProse(draft, kind);
  endWait(draft);
  endExploring(draft);
  if (kind === 'message' && draft.memory.worked && draft.memory.ruleDue) {
    append(draft, { kind: 'separator', id: nextId(draft) });
  }
  draft.memory.streaming = [...draft.memory.streaming, id];
}

function settle(draft: Draft, cell: Prose): void {
  draft.memory.streaming = draft.memory.streaming.filter((id) => id !== cell.id);
  const ended = { ...cell, endedAt: draft.at };
  // Part of a message may be printed already, so it goes ahead of all that waited for it.
  if (cell.kind === 'message') append(draft, ended);
  else commit(draft, ended);
  draft.memory.ruleDue = true;
  releaseHeld(draft);
  if (cell.kind === 'plan' || cell.commentary) changeTurn(draft, { answering: false });
}
