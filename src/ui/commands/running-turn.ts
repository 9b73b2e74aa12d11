import { CodexError } from '../../codex/errors.js';
import type { RequestParams } from '../../codex/params.js';
import type { ThreadHandle } from '../../workspace/thread-handle.js';

/**
 * Whether the running turn has taken the change. Codex 0.177.4 lets it change its reviewer and, only with the feature
 * `step_model_switching`, its model. Older releases let it change nothing.
 */
export async function changeRunningTurn(
  thread: ThreadHandle,
  change: Omit<RequestParams['turn/settings/update'], 'threadId' | 'turnId'>,
): Promise<boolean> {
  const turnId = thread.state.run.turn?.id;
  if (turnId === undefined) return false;
  try {
    return (await thread.request('turn/settings/update', { turnId, ...change })).status === 'applied';
  } catch (error) {
    if (error instanceof CodexError) return false;
    throw error;
  }
}
