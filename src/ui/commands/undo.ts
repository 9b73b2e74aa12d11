import { UserError } from '../../errors.js';
import type { Cell } from '../../run/cells.js';
import type { Thread, TurnRecord } from '../../thread/thread.js';
import { applyUndo } from '../../undo/apply.js';
import { undoDialog } from '../../undo/dialog.js';
import { failureText, messageForModel } from '../../undo/messages.js';
import { planUndo, type UndoPlan } from '../../undo/plan.js';
import { plural } from '../../view/format.js';
import { agentWork } from '../../workspace/agent-work.js';
import { descendantsOf } from '../../workspace/agents.js';
import type { CommandContext } from './context.js';

/** What taking some turns back would do to the files. */
export interface Undo {
  readonly plan: UndoPlan;
  readonly patchIds: readonly string[];
}

/** Takes back the patches of the last turn that has any left, and tells the model. */
export async function undoLastTurn(context: CommandContext): Promise<void> {
  const { thread, overlays, ui } = context;
  const work = await workOf(context);
  const turn = thread.state.turns.findLast((each) => work.since(each).some(isPatch));
  const undo = turn && planSince(context, turn, work.since(turn));
  if (undo?.plan.conflicts.length) return thread.notify('error', failureText(undo.plan, ui.display.view));
  if (!undo?.plan.files.length)
    return thread.notify('info', 'There is no patch to undo.', 'What commands changed cannot be undone.');
  if (!(await overlays.ask(undoDialog(undo.plan))) || !carryOut(context, undo)) return;
  const content = [{ type: 'input_text', text: messageForModel(undo.plan, thread.state.settings.cwd) }];
  await thread.request('thread/inject_items', { items: [{ type: 'message', role: 'developer', content }] });
}

/** For a rewind: offers to take back every patch from this turn on. Nothing if there is none, or the user says no. */
export async function offerUndo(context: CommandContext, turnId: string): Promise<Undo | undefined> {
  const { thread, workspace, overlays, ui } = context;
  const turn = thread.state.turns.find(({ id }) => id === turnId);
  if (!turn || workspace.isRemote || hasWorkingAgents(context)) return undefined;
  const undo = planSince(context, turn, (await workOf(context)).since(turn));
  if (undo.plan.conflicts.length > 0) thread.notify('warning', failureText(undo.plan, ui.display.view));
  return undo.plan.files.length > 0 && (await overlays.ask(undoDialog(undo.plan))) ? undo : undefined;
}

/** Says what became of it. False if nothing was changed. */
export function carryOut({ thread, ui }: Pick<CommandContext, 'thread' | 'ui'>, { plan, patchIds }: Undo): boolean {
  const failure = applyUndo(plan);
  if (failure) thread.notify('error', failureText(failure, ui.display.view));
  else {
    thread.dispatch({ type: 'undone', patchIds });
    thread.notify('info', `Undid the changes to ${plural(plan.files.length, 'file')}.`);
  }
  return !failure;
}

async function workOf(context: CommandContext): Promise<{ since(turn: TurnRecord): Cell[] }> {
  const { thread, workspace } = context;
  if (workspace.isRemote)
    throw new UserError('The files are on the remote server, so they cannot be undone from here.');
  if (hasWorkingAgents(context))
    throw new UserError('Sub-agents are still working. Wait for them, or /stop them first.');
  const agents = await agentWork(workspace, thread.state);
  const missing = agents.find(({ cells }) => !cells);
  if (missing)
    thread.notify('warning', `The rollout of agent ${missing.name} is missing, so its patches cannot be undone.`);
  const ofAgents = agents.flatMap(({ cells = [] }) => cells);
  const { history, undonePatches } = thread.state;
  return {
    since: ({ firstCell, startedAt = 0 }) =>
      [...history.slice(firstCell), ...ofAgents.filter(({ endedAt = 0 }) => endedAt >= startedAt)]
        .filter(({ id }) => !undonePatches.has(id))
        .sort((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0)),
  };
}

function planSince({ thread, workspace }: CommandContext, from: TurnRecord, cells: readonly Cell[]): Undo {
  const family: Thread[] = [thread.state, ...descendantsOf(workspace, thread.id)];
  const turnDiffs = family
    .flatMap(({ turns }) => turns)
    .filter(({ startedAt = 0 }) => startedAt >= (from.startedAt ?? 0))
    .sort((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0))
    .flatMap(({ diff }) => diff ?? []);
  const plan = planUndo({ cells, cwd: thread.state.settings.cwd, turnDiffs });
  return { plan, patchIds: cells.filter(isPatch).map(({ id }) => id) };
}

function hasWorkingAgents({ thread, workspace }: CommandContext): boolean {
  return descendantsOf(workspace, thread.id).some(({ run }) => run.turn);
}

function isPatch(cell: Cell): boolean {
  return cell.kind === 'patch' && cell.status !== 'declined' && cell.changes.length > 0;
}
