import type { ThreadInfo } from '../codex/schemas.js';
import { followRun } from '../run-files/follow.js';
import { NO_PAST } from '../thread/restore.js';
import { readPast } from './past.js';
import { threadFrom } from './thread-from.js';
import type { ThreadHandle } from './thread-handle.js';
import type { Workspace } from './workspace.js';

/** Opens read-only a thread that another process has. Its rollout is followed, where that is on this machine. */
export async function followRollout(workspace: Workspace, info: ThreadInfo): Promise<ThreadHandle> {
  const path = workspace.isRemote ? undefined : info.path;
  const past = path === undefined ? await readPast(workspace, info) : NO_PAST;
  const settings = { cwd: info.cwd, planMode: false };
  const thread = workspace.add(threadFrom(workspace, info, past, { link: 'watching', settings }));
  const closed = workspace.closingOf(info.id);
  const follow = async (rollout: string): Promise<void> => {
    for await (const events of followRun(rollout, closed))
      if (!closed.aborted) thread.dispatch({ type: 'events', events });
  };
  if (path !== undefined) follow(path).catch((error: unknown) => closed.aborted || thread.report(error));
  return thread;
}
