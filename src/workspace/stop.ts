// Stopping threads, and letting them go.
import { setTimeout as sleep } from 'node:timers/promises';
import { disconnect } from '../codex/connection.js';
import { hasActiveGoal, type Thread } from '../thread/thread.js';
import type { Workspace } from './workspace.js';

const STOP_TIMEOUT_MS = 1000;

export async function interruptTurn({ client, leftovers }: Workspace, thread: Thread, turnId: string): Promise<void> {
  if (leavesChildren(thread)) await leftovers.beforeInterrupt(thread.id);
  await client.interrupt(thread.id, turnId);
}

/** Whether a thread would do anything more without being asked. */
export function isWorking(thread: Thread): boolean {
  return thread.link !== 'watching' && (thread.run.turn !== undefined || hasActiveGoal(thread));
}

/** Ends a thread's goal, turn and background terminals. False if Codex did not confirm that in time. */
export async function stopThread(workspace: Workspace, thread: Thread): Promise<boolean> {
  const { id: threadId, run, link } = thread;
  const { client } = workspace;
  if (link === 'watching' || link === 'opening') return true;
  const stopped = Promise.all([
    hasActiveGoal(thread) && client.request('thread/goal/set', { threadId, origin: 'user', status: 'paused' }),
    // With no id, Codex stops whichever turn it has.
    run.turn && interruptTurn(workspace, thread, run.turn.id ?? ''),
    (run.turn || run.terminals.length > 0) && client.request('thread/backgroundTerminals/clean', { threadId }),
  ]).then(
    () => true,
    () => false,
  );
  return Promise.race([stopped, sleep(STOP_TIMEOUT_MS, false, { ref: false })]);
}

/**
 * Closes a thread with its agents and side conversations. On a shared server their work goes on, to be joined again.
 * On a private one nothing could show or stop it any more, so it ends.
 */
export async function releaseThread(workspace: Workspace, threadId: string): Promise<void> {
  const thread = workspace.find(threadId);
  if (!thread) return;
  const children = workspace.threads.filter(({ parentId }) => parentId === threadId);
  const released = children.map(({ id }) => releaseThread(workspace, id));
  workspace.remove(threadId);
  if (thread.link === 'opening' || !workspace.isConnected) return;
  if (endsWithUs(workspace, thread)) await stopThread(workspace, thread);
  await Promise.allSettled([workspace.client.request('thread/unsubscribe', { threadId }), ...released]);
}

/** Ends the session's hold on the server, and all work that cannot go on without it. */
export async function closeWorkspace(workspace: Workspace): Promise<void> {
  if (!workspace.isConnected) return;
  const { connection } = workspace;
  connection.client.listen(undefined);
  const ending = workspace.threads.filter((thread) => endsWithUs(workspace, thread));
  const stopped = Promise.all(ending.map((thread) => stopThread(workspace, thread)));
  for (const { id } of ending) workspace.dispatch(id, { type: 'serverEnded' });
  if (workspace.isShared || ending.some(leavesChildren)) await stopped;
  await disconnect(connection);
  await workspace.leftovers.endLeftovers();
}

/** A side conversation is not saved, so nobody could come back to it. */
function endsWithUs({ isShared }: Workspace, { role, link }: Thread): boolean {
  return link !== 'watching' && (!isShared || role === 'side');
}

/** When Codex stops a hook or a `!` command, the shell goes and the shell's children run on. */
function leavesChildren({ run }: Thread): boolean {
  return run.active.some((cell) => cell.kind === 'hook' || (cell.kind === 'command' && cell.byUser));
}
