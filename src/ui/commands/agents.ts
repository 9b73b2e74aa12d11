import { selectDialog } from '../../dialogs/select.js';
import { activityOf } from '../../run/activity.js';
import { promptOf, type Thread } from '../../thread/thread.js';
import { firstLine } from '../../view/rows.js';
import { joinAgents } from '../../workspace/join.js';
import { openSide } from '../../workspace/side.js';
import type { CommandContext } from './context.js';

const LONGEST_DESCRIPTION = 300;

/** Picks one of the main thread's agents to look at. Those of its earlier sessions are opened first. */
export async function showAgents({ thread, workspace, focus, overlays, waitFor }: CommandContext): Promise<void> {
  const main = focus.main.state;
  // Older releases cannot list a thread's agents, which leaves those that this session has heard from.
  if (main.history.some(({ kind }) => kind === 'agent'))
    await waitFor(
      'Opening agents',
      joinAgents(workspace, main, 'all').catch(() => {}),
    );
  const { family } = focus;
  if (family.length === 1) return thread.notify('info', 'This thread has started no sub-agents.');
  const choices = family.map(({ id }) => ({
    value: id,
    // These are read for each frame, so the list follows the agents while it is open.
    get label(): string {
      return labelOf(workspace.find(id));
    },
    get description(): string {
      return stateOf(workspace.find(id));
    },
  }));
  const initial = Math.max(
    1,
    family.findIndex(({ role, run }) => role === 'agent' && run.turn),
  );
  const picked = workspace.find(
    (await overlays.ask(selectDialog({ title: 'Sub-agents', choices, initial, brief: true }))) ?? '',
  );
  if (picked) focus.show(picked);
}

/** A thread has one side conversation at a time, and goes back to it until it is closed. */
export async function startSide(
  { thread, workspace, focus, waitFor }: CommandContext,
  question: string,
): Promise<void> {
  const open = focus.family.find(({ role }) => role === 'side');
  try {
    const side = open
      ? workspace.handle(open)
      : await waitFor('Starting a side conversation', openSide(workspace, thread.state));
    if (!open)
      side.notify(
        'info',
        'Side conversation.',
        'It can only read, is not saved, and is never seen by the main thread.',
      );
    focus.show(side.state);
    if (question) side.dispatch({ type: 'enter', message: promptOf(question), awaitsTurnEnd: false });
  } catch (error) {
    if (question)
      thread.dispatch({ type: 'returnToDraft', messages: [{ ...promptOf(`/side ${question}`), kind: 'command' }] });
    throw error;
  }
}

function labelOf(thread: Thread | undefined): string {
  return thread?.agentName ?? (thread?.role === 'side' ? 'Side conversation' : 'Main thread');
}

function stateOf(thread: Thread | undefined): string {
  if (!thread) return 'Closed';
  const { run, requests } = thread;
  if (requests.length > 0) return 'Waiting for approval';
  return firstLine((activityOf(run) ?? (run.outcome ? `Turn ${run.outcome}` : 'Idle')).slice(0, LONGEST_DESCRIPTION));
}
