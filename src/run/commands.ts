import type { CallStatus, CommandItem } from '../protocol/items.js';
import type { CommandCell, ExploreCell } from './cells.js';
import { commit, endExploring, flushExploring, isRunning } from './commit.js';
import { type Draft, findActive, isBetweenTurns, markClosed, nextId, putActive, removeActive } from './draft.js';
import { appendOutput, NO_OUTPUT, trimOutput } from './output.js';
import { overflows } from './overflow.js';

const CUT_SHORT_KEPT = 32;
const KILLED_WITHIN_MS = 10_000;
// A shell reports a signal as this number plus the signal's.
const SIGNAL_EXIT_CODES = 128;

export function startCommand(draft: Draft, item: CommandItem): void {
  const open = findCommand(draft, item.id);
  // New keys go first. On Node 20 a key added after a spread costs a microsecond, and slows all that reads the object.
  const cell: CommandCell = {
    startedAt: open ? open.startedAt : draft.at,
    ...item,
    status: 'running',
    output: item.output === '' && open ? open.output : appendOutput(NO_OUTPUT, item.output),
  };
  if (!open && !explores(cell)) endExploring(draft);
  if (open || !overflows(draft, cell)) putCommand(draft, cell);
}

/** `open` is the command as it was known until now, wherever it was kept. `isLate` if history has a cell for it already. */
export function completeCommand(draft: Draft, item: CommandItem, open: CommandCell | undefined, isLate: boolean): void {
  // Codex reports a command that it killed for us as a failure.
  const killed = draft.turn?.interrupting === true && item.status === 'failed';
  settleCommand(draft, {
    startedAt: open?.startedAt,
    endedAt: draft.at,
    resultOf: isLate ? item.id : undefined,
    ...item,
    id: isLate ? `${item.id}:result` : item.id,
    command: open?.command ?? item.command,
    actions: open?.actions ?? item.actions,
    status: killed ? 'interrupted' : item.status,
    exitCode: killed ? undefined : item.exitCode,
    output: item.output === '' && open ? open.output : appendOutput(NO_OUTPUT, item.output),
  });
}

/** A command with a terminal can outlive an interrupt that another front end sent. Being killed is no news. */
export function completeCutShort(draft: Draft, item: CommandItem): void {
  const { memory } = draft;
  const { exitCode = -1, processId } = item;
  const cut = memory.cutShort.find(({ id }) => id === item.id);
  if (!cut || processId === undefined || exitCode < 0 || exitCode > SIGNAL_EXIT_CODES) return;
  // A command with a TTY exits 1 when it is killed, so only the moment tells that from a failure of its own.
  if (exitCode === 1 && (draft.at ?? 0) - (cut.at ?? 0) < KILLED_WITHIN_MS) return;
  memory.cutShort = memory.cutShort.filter((each) => each !== cut);
  completeCommand(draft, item, undefined, true);
}

export function addCommandOutput(draft: Draft, id: string, text: string): void {
  const open = findCommand(draft, id);
  if (open) putCommand(draft, { ...open, output: appendOutput(open.output, text) });
}

/** Ends a command whose end Codex did not report. */
export function abandonCommand(draft: Draft, open: CommandCell, status: CallStatus): void {
  markClosed(draft, open.id);
  settleCommand(draft, { ...open, status });
}

/** Takes a command out of the active cells, with no trace. */
export function withdrawCommand(draft: Draft, id: string): void {
  const group = groupOf(draft, id);
  const calls = group?.calls.filter((call) => call.id !== id) ?? [];
  if (group && calls.length > 0) putGroup(draft, { ...group, calls });
  else removeActive(draft, group?.id ?? id);
}

export function findCommand(draft: Draft, id: string): CommandCell | undefined {
  const cell = findActive(draft, id) ?? groupOf(draft, id)?.calls.findLast((call) => call.id === id);
  return cell?.kind === 'command' && isRunning(cell) ? cell : undefined;
}

export function runningCommands({ active }: Pick<Draft, 'active'>): CommandCell[] {
  const running: CommandCell[] = [];
  for (const cell of active) {
    if (cell.kind === 'command' && isRunning(cell)) running.push(cell);
    if (cell.kind === 'explore') for (const call of cell.calls) if (isRunning(call)) running.push(call);
  }
  return running;
}

// Past this, a group is committed and another begins, so that a long survey reaches history and stays cheap.
const LARGEST_GROUP = 200;

function settleCommand(draft: Draft, ended: CommandCell): void {
  const cell = { ...ended, output: trimOutput(ended.output), endedAt: draft.at };
  if (explores(cell) && (cell.status === 'completed' || cell.status === 'failed')) {
    putCommand(draft, cell);
    if (isBetweenTurns(draft)) flushExploring(draft);
    return;
  }
  if (cell.status === 'interrupted' || cell.status === 'unfinished')
    draft.memory.cutShort = [...draft.memory.cutShort.slice(-CUT_SHORT_KEPT), { id: cell.id, at: draft.at }];
  // A read that never ran to its end explored nothing, so it stands alone under its own title.
  withdrawCommand(draft, cell.id);
  commit(draft, cell);
}

function explores(cell: CommandCell): boolean {
  return cell.actions.length > 0 && !cell.byUser && !cell.unsandboxed && cell.resultOf === undefined;
}

function putCommand(draft: Draft, cell: CommandCell): void {
  const own = groupOf(draft, cell.id);
  if (own) putGroup(draft, { ...own, calls: own.calls.map((call) => (call.id === cell.id ? cell : call)) });
  else if (explores(cell)) joinGroup(draft, cell);
  else putActive(draft, cell);
}

function joinGroup(draft: Draft, cell: CommandCell): void {
  removeActive(draft, cell.id);
  const group = findActive(draft, draft.memory.exploring ?? '');
  if (group?.kind === 'explore' && group.calls.length < LARGEST_GROUP) {
    putActive(draft, { ...group, calls: [...group.calls, cell], endedAt: cell.endedAt });
    return;
  }
  endExploring(draft);
  const id = nextId(draft);
  draft.memory.exploring = id;
  putActive(draft, { kind: 'explore', id, calls: [cell], startedAt: cell.startedAt, endedAt: cell.endedAt });
}

function putGroup(draft: Draft, changed: ExploreCell): void {
  const group = { ...changed, endedAt: isRunning(changed) ? undefined : draft.at };
  if (group.id === draft.memory.exploring || isRunning(group)) putActive(draft, group);
  else commit(draft, group);
}

function groupOf(draft: Draft, id: string): ExploreCell | undefined {
  return draft.active.find(
    (cell): cell is ExploreCell => cell.kind === 'explore' && cell.calls.findLastIndex((call) => call.id === id) !== -1,
  );
}
