// Read-only threads, for runs that another process has.
import type { ThreadInfo } from '../codex/schemas.js';
import { followRun } from '../run-files/follow.js';
import { createThread } from '../thread/thread.js';
import { readPast } from './past.js';
import { threadFrom } from './thread-from.js';
import type { ThreadHandle } from './thread-handle.js';
import type { Workspace } from './workspace.js';

/** A remote server's rollouts cannot be followed, so there the thread is shown as it stands. */
export async function followRollout(workspace: Workspace, info: ThreadInfo): Promise<ThreadHandle> {
  const settings = { cwd: info.cwd, planMode: false };
  if (!workspace.isRemote && info.path !== undefined) return followFile(workspace, info.id, info.path, settings);
  return workspace.add(threadFrom(workspace, info, await readPast(workspace, info), { link: 'watching', settings }));
}

/** It needs no server. */
export function followFile(
  workspace: Workspace,
  id: string,
  rollout: string,
  settings = { cwd: '', planMode: false },
): ThreadHandle {
  const thread = workspace.add(createThread({ id, link: 'watching', openedAt: Date.now(), rollout, settings }));
  const closed = workspace.closingOf(id);
  const follow = async (): Promise<void> => {
    for await (const events of followRun(rollout, closed))
      if (!closed.aborted) thread.dispatch({ type: 'events', events });
  };
  follow().catch((error: unknown) => closed.aborted || thread.report(error));
  return thread;
}
