import type { Event, NoticeLevel, TurnOutcome } from '../protocol/event.js';
import type { CallStatus } from '../protocol/items.js';
import type { Cell } from './cells.js';
import { abandonCommand, runningCommands } from './commands.js';
import { append, commit, endExploring, isRunning } from './commit.js';
import { changeTurn, type Draft, isBetweenTurns, isClosed, markClosed, nextId, removeActive } from './draft.js';
import { abandonProse } from './messages.js';
import { takeOverflow } from './overflow.js';
import type { ChangedPaths, TurnStatus } from './run.js';
import { commitNewTerminals, endWait, sendToBackground } from './terminals.js';

const INTERRUPTED = 'Conversation interrupted - tell the model what to do differently.';
const WARNINGS_KEPT = 50;

export function startTurn(draft: Draft, id: string | undefined): void {
  if (id !== undefined && (draft.turn?.id === id || isClosed(draft, turnKey(id)))) return;
  // A front end starts the turn as it sends the prompt, and learns the turn's id later.
  if (id !== undefined && draft.turn && draft.turn.id === undefined) {
    changeTurn(draft, { id });
    return;
  }
  if (draft.turn) endTurn(draft, { type: 'turnEnded', outcome: 'unfinished' });
  draft.outcome = undefined;
  draft.memory.modelHasActed = false;
  draft.memory.errors = [];
  draft.turn = {
    id,
    startedAt: draft.at,
    lastEventAt: draft.at,
    title: 'Working',
    interrupting: false,
    answering: false,
    awaitingApproval: [],
    pausedMs: 0,
  };
}

export function endTurn(draft: Draft, event: Extract<Event, { type: 'turnEnded' }>): void {
  const { turn } = draft;
  const { turnId, outcome } = event;
  if (turnId === undefined ? isBetweenTurns(draft) && outcome === draft.outcome : isClosed(draft, turnKey(turnId)))
    return;
  // A review starts under one id and ends under another.
  for (const id of new Set([turnId, turn?.id])) if (id !== undefined) markClosed(draft, turnKey(id));
  settleEverything(draft, outcome);
  if (outcome === 'interrupted')
    addNotice(draft, event.explanation ? 'info' : 'error', event.explanation ?? INTERRUPTED);
  if (outcome === 'failed' && (event.error || draft.memory.errors.length === 0)) {
    addNotice(draft, 'error', event.error || 'The turn failed.');
  }
  addClosingRule(draft, event);
  draft.memory.modelHasActed = false;
  draft.turn = undefined;
  draft.outcome = outcome;
}

function addClosingRule(draft: Draft, { outcome, durationMs }: Extract<Event, { type: 'turnEnded' }>): void {
  const { turn, memory } = draft;
  const files = countPaths(memory.changedPaths) || undefined;
  const failures = memory.failures || undefined;
  const hasNews = outcome !== 'unfinished' && (files ?? failures) !== undefined;
  if (hasNews || (outcome === 'completed' && memory.worked && memory.ruleDue)) {
    const workedMs = turn?.pausedMs ? elapsedMs(turn, draft.at) : (durationMs ?? elapsedMs(turn, draft.at));
    append(draft, { kind: 'separator', id: nextId(draft), workedMs, files, failures });
  }
  memory.worked = false;
  memory.changedPaths = undefined;
  memory.failures = 0;
}

function countPaths(latest: ChangedPaths | undefined): number {
  const paths = new Set<string>();
  for (let patch = latest; patch; patch = patch.earlier) for (const path of patch.paths) paths.add(path);
  return paths.size;
}

export function endInput(draft: Draft): void {
  if (draft.turn) endTurn(draft, { type: 'turnEnded', outcome: 'unfinished' });
  else settleEverything(draft, 'unfinished');
  draft.terminals = [];
}

export function addNotice(draft: Draft, level: NoticeLevel, text: string): void {
  if (level !== 'info') {
    const list = level === 'warning' ? 'warnings' : 'errors';
    if (draft.memory[list].includes(text)) return;
    draft.memory[list] = [...draft.memory[list].slice(-WARNINGS_KEPT), text];
  }
  commit(draft, { kind: 'notice', id: nextId(draft), level, text, endedAt: draft.at });
}

export function setApproval(draft: Draft, id: string, pending: boolean): void {
  const { turn, at } = draft;
  if (!turn) return;
  const awaitingApproval = turn.awaitingApproval.filter((each) => each !== id).concat(pending ? [id] : []);
  if (awaitingApproval.length > 0) changeTurn(draft, { awaitingApproval, pausedAt: turn.pausedAt ?? at });
  else {
    const pause = at !== undefined && turn.pausedAt !== undefined ? at - turn.pausedAt : 0;
    changeTurn(draft, { awaitingApproval, pausedAt: undefined, pausedMs: turn.pausedMs + pause });
  }
}

export function setAutoReview(draft: Draft, { id, callId, subject }: Extract<Event, { type: 'autoReview' }>): void {
  const others = draft.turn?.reviews?.filter((review) => review.id !== id) ?? [];
  changeTurn(draft, {
    reviews: subject === undefined ? others : [...others, { id, callId, subject }],
    answering: false,
  });
}

/** How long a turn has worked, less the time that it waited for a person. */
export function elapsedMs(turn: TurnStatus | undefined, now: number | undefined): number | undefined {
  const until = turn?.pausedAt ?? now;
  if (turn?.startedAt === undefined || until === undefined) return undefined;
  return Math.max(0, until - turn.startedAt - turn.pausedMs);
}

function settleEverything(draft: Draft, outcome: TurnOutcome): void {
  const statusOf = (id: string): CallStatus => {
    // If the input just ended, nobody refused anything.
    if (outcome !== 'unfinished' && draft.turn?.awaitingApproval.includes(id)) return 'declined';
    return outcome === 'interrupted' ? 'interrupted' : 'unfinished';
  };
  abandonProse(draft);
  endWait(draft);
  changeTurn(draft, { interrupting: false });
  for (const command of runningCommands(draft)) {
    const survives = command.processId !== undefined && (outcome === 'completed' || outcome === 'failed');
    if (survives && statusOf(command.id) !== 'declined') sendToBackground(draft, command.id);
    else abandonCommand(draft, command, statusOf(command.id));
  }
  endExploring(draft);
  const settle = (cell: Cell): void => {
    markClosed(draft, cell.id);
    if (cell.kind === 'hook') removeActive(draft, cell.id);
    else commit(draft, 'status' in cell && isRunning(cell) ? { ...cell, status: statusOf(cell.id) } : cell);
  };
  draft.active.forEach(settle);
  takeOverflow(draft).forEach(settle);
  commitNewTerminals(draft);
}

function turnKey(id: string): string {
  return `turn:${id}`;
}
