import type { Event } from '../protocol/event.js';
import type { AgentItem, CommandItem, Item, ReasoningItem, UserItem } from '../protocol/items.js';
import { withAnswers } from '../protocol/questions.js';
import { addCommandOutput, completeCommand, completeCutShort, findCommand, startCommand } from './commands.js';
import { append, commit, endExploring, isRunning } from './commit.js';
import { boundedChanges } from './diff.js';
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
import { reasoningTitle, shownReasoning } from './reasoning.js';
import { addTerminalOutput, closeTerminal, endWait, findTerminal } from './terminals.js';

const THOUGHT_KEPT = 2000;
const QUESTIONS_KEPT = 100;
const AGENT_NAMES_KEPT = 256;
const WORK: ReadonlySet<Item['kind']> = new Set(['command', 'patch', 'mcp', 'webSearch', 'script']);

export function startItem(draft: Draft, item: Item): void {
  if (isClosed(draft, item.id) || isBetweenTurns(draft) || findTerminal(draft, item.id)) return;
  noteActing(draft, item);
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
    const cell = { startedAt: open ? open.startedAt : draft.at, ...asKept(draft, item) };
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

export function addProgress(draft: Draft, id: string, progress: string): void {
  const open = findActive(draft, id);
  if (open?.kind === 'mcp' && isRunning(open)) putActive(draft, { ...open, progress });
}

export function completeItem(draft: Draft, item: Item): void {
  if (isClosed(draft, item.id)) {
    if (item.kind === 'command') completeCutShort(draft, item);
    return;
  }
  markClosed(draft, item.id);
  noteActing(draft, item);
  if (item.kind === 'message' && item.questions)
    draft.questions = [...draft.questions, ...item.questions].slice(-QUESTIONS_KEPT);
  if (WORK.has(item.kind) && !isBetweenTurns(draft)) draft.memory.worked = true;
  if (item.kind === 'command') completeAnyCommand(draft, item);
  else if (item.kind === 'message' || item.kind === 'plan') completeProse(draft, item);
  else if (item.kind === 'reasoning') completeReasoning(draft, item);
  else if (leavesNoCell(item)) removeActive(draft, item.id);
  else if (item.kind === 'user') completePrompt(draft, withAnswers(item));
  else commit(draft, { startedAt: findActive(draft, item.id)?.startedAt, endedAt: draft.at, ...asKept(draft, item) });
}

function noteActing(draft: Draft, { kind }: Item): void {
  if (draft.turn && kind !== 'user' && kind !== 'hook' && kind !== 'compaction') draft.memory.modelHasActed = true;
}

function leavesNoCell(item: Item): boolean {
  if (item.kind === 'script') return item.status === 'completed' && item.output === undefined;
  return item.kind === 'hook' && item.outcome === 'completed' && item.entries.length === 0;
}

function asKept(draft: Draft, item: Exclude<Item, CommandItem>): Exclude<Item, CommandItem> {
  if (item.kind === 'patch') return { ...item, changes: boundedChanges(item.changes) };
  return item.kind === 'agent' ? withAgentNames(draft, item) : item;
}

/** Only some of the calls about a sub-agent give its name. */
function withAgentNames({ memory }: Draft, item: AgentItem): AgentItem {
  const agents = item.agents.map((agent) => {
    const known = memory.agentNames.get(agent.threadId);
    if (known === undefined && agent.name !== undefined)
      memory.agentNames = new Map([...memory.agentNames].slice(-AGENT_NAMES_KEPT)).set(agent.threadId, agent.name);
    return known === undefined ? agent : { ...agent, name: known };
  });
  return { ...item, agents };
}

function completePrompt(draft: Draft, item: UserItem): void {
  endWait(draft);
  commit(draft, { startedAt: undefined, endedAt: draft.at, ...item });
  const { answers } = item;
  if (answers) draft.questions = draft.questions.filter(({ id }) => !answers.some((each) => each.questionId === id));
  else if (!draft.memory.modelHasActed) draft.questions = [];
  // Old rollouts record interrupts but no other start or end of a turn, so a prompt is what begins the next.
  draft.outcome = undefined;
  draft.memory.ruleDue = false;
  changeTurn(draft, { answering: false });
}

function completeAnyCommand(draft: Draft, item: CommandItem): void {
  const terminal = closeTerminal(draft, item.id);
  // Codex reports a terminal that it closed as a failure: with -1 or, if the command had a TTY, with 1.
  const wasAsked = item.status === 'failed' && draft.memory.stopping?.includes(item.id);
  const isStopped = terminal !== undefined && (item.exitCode === -1 || wasAsked);
  const ended: CommandItem = isStopped ? { ...item, status: 'interrupted', exitCode: undefined } : item;
  completeCommand(draft, ended, terminal ?? findCommand(draft, item.id), terminal?.status === 'background');
}

function think(draft: Draft, thought: string): void {
  draft.memory.thought = thought.slice(-THOUGHT_KEPT);
  const title = reasoningTitle(thought);
  if (title) changeTurn(draft, { title });
}

function completeReasoning(draft: Draft, item: ReasoningItem): void {
  think(draft, item.text);
  if (item.text.trim() === '' && !item.raw) return;
  // One that only the transcript shows does not end an explore cell.
  (shownReasoning(item) === '' ? append : commit)(draft, { endedAt: draft.at, ...item });
}
