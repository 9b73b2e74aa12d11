import type { Event } from '../protocol/event.js';
import type { CommandItem, Item, ReasoningItem } from '../protocol/items.js';
import { addCommandOutput, completeCommand, findCommand, startCommand } from './commands.js';
import { append, commit, endExploring, isRunning } from './commit.js';
import {
  changeTurn,
  type Draft,
  findActive,
  isBetweenTurns,
  isClosed,
  markClosed,
  putActive,
  removeActive,
} from './draft.js';
import { completeProse, findProse, growProse } from './messages.js';
import { overflows } from './overflow.js';
import { reasoningBody, reasoningTitle } from './reasoning.js';
import { addTerminalOutput, closeTerminal, endWait, findTerminal } from './terminals.js';

const THOUGHT_KEPT = 2000;
const WORK: ReadonlySet<Item['kind']> = new Set(['command', 'patch', 'mcp', 'webSearch']);

export function startItem(draft: Draft, item: Item): void {
  if (isClosed(draft, item.id) || isBetweenTurns(draft) || findTerminal(draft, item.id)) return;
  if (item.kind === 'message' || item.kind === 'plan') {
    growProse(draft, item, item.text.slice(findProse(draft, item.id)?.text.length));
    return;
  }
  changeTurn(draft, { answering: false });
  if (item.kind === 'command') startCommand(draft, item);
  else if (item.kind === 'reasoning') think(draft, item.text);
  else if (isRunning(item) || item.kind === 'unknown') {
    const open = findActive(draft, item.id);
    if (!open && item.kind !== 'hook') endExploring(draft);
    const cell = { startedAt: open ? open.startedAt : draft.at, ...item };
    if (open || !overflows(draft, cell)) putActive(draft, cell);
  }
}

export function addDelta(draft: Draft, { id, of, text }: Extract<Event, { type: 'delta' }>): void {
  if (of === 'command') {
    addCommandOutput(draft, id, text);
    addTerminalOutput(draft, id, text);
  } else if (findProse(draft, id) || !(isClosed(draft, id) || isBetweenTurns(draft))) {
    if (of === 'reasoning') think(draft, draft.memory.thought + text);
    else growProse(draft, { kind: of, id, text }, text);
  }
}

export function completeItem(draft: Draft, item: Item): void {
  if (isClosed(draft, item.id)) return;
  markClosed(draft, item.id);
  if (WORK.has(item.kind) && !isBetweenTurns(draft)) draft.memory.worked = true;
  if (item.kind === 'command') completeAnyCommand(draft, item);
  else if (item.kind === 'message' || item.kind === 'plan') completeProse(draft, item);
  else if (item.kind === 'reasoning') completeReasoning(draft, item);
  else if (item.kind === 'hook' && item.outcome === 'completed' && item.entries.length === 0)
    removeActive(draft, item.id);
  else {
    if (item.kind === 'user') endWait(draft);
    commit(draft, { startedAt: findActive(draft, item.id)?.startedAt, endedAt: draft.at, ...item });
  }
  if (item.kind !== 'user') return;
  // Old rollouts record interrupts but no other start or end of a turn, so a prompt is what begins the next.
  draft.outcome = undefined;
  draft.memory.ruleDue = false;
  changeTurn(draft, { answering: false });
}

function completeAnyCommand(draft: Draft, item: CommandItem): void {
  const terminal = closeTerminal(draft, item.id);
  // History has this one already, and between turns nobody is waiting for its result.
  if (terminal?.status === 'background' && !draft.turn) return;
  completeCommand(draft, item, terminal ?? findCommand(draft, item.id));
}

function think(draft: Draft, thought: string): void {
  draft.memory.thought = thought.slice(-THOUGHT_KEPT);
  const title = reasoningTitle(thought);
  if (title) changeTurn(draft, { title });
}

function completeReasoning(draft: Draft, item: ReasoningItem): void {
  think(draft, item.text);
  if (item.text.trim() === '') return;
  // One that only the transcript shows does not end an explore cell.
  (reasoningBody(item.text) === '' ? append : commit)(draft, { endedAt: draft.at, ...item });
}
