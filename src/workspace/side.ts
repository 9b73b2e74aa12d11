import type { OpenParams } from '../codex/params.js';
import { NO_PAST } from '../thread/restore.js';
import { hasHadTurn, type Thread } from '../thread/thread.js';
import { answerOnlyConfig } from './answer-only.js';
import { addOpened, wantedParams } from './open.js';
import { READ_ONLY } from './sandbox.js';
import type { ThreadHandle } from './thread-handle.js';
import type { Workspace } from './workspace.js';

const BOUNDARY = `The user has opened a side conversation. The conversation above goes on elsewhere, without you: \
if it seems to have been interrupted, it was not. Use it only as background, and do not carry on its work. \
Answer what the user asks from here on. You can read files, but change nothing.`;

const PROFILE = 'codex-ink-side';

/** A copy of the thread to ask questions in. It cannot write, is never saved, and is never seen by the thread. */
export function openSide(workspace: Workspace, main: Thread): Promise<ThreadHandle> {
  const { client, router, setup } = workspace;
  const { model, effort, serviceTier, cwd, permissionProfile } = main.settings;
  if (permissionProfile !== undefined && !permissionProfile.startsWith(':')) {
    // Codex's read-only sandbox would show it files that this profile hides.
    throw new Error(`/side is not available under the permission profile ${permissionProfile}.`);
  }
  const settings = { model, effort, serviceTier, cwd, planMode: false, sandboxPolicy: READ_ONLY };
  const base = wantedParams(workspace, { ...settings, permissions: PROFILE, approvalPolicy: 'never' });
  const params: OpenParams & { ephemeral: true } = {
    ...base,
    ephemeral: true,
    config: {
      ...base.config,
      ...answerOnlyConfig(setup),
      // A saved "don't ask again" rule takes its command out of the sandbox, unless the sandbox hides some file.
      [`permissions.${PROFILE}`]: {
        extends: ':read-only',
        filesystem: { [`${setup.codexHome}/history.jsonl`]: 'deny' },
      },
    },
  };
  return router.opening(undefined, async () => {
    const opened = hasHadTurn(main)
      ? await client.request('thread/fork', { ...params, threadId: main.id, excludeTurns: true })
      : await client.request('thread/start', params);
    const boundary = { type: 'message', role: 'developer', content: [{ type: 'input_text', text: BOUNDARY }] };
    await client.request('thread/inject_items', { threadId: opened.thread.id, items: [boundary] });
    return addOpened(workspace, opened, NO_PAST, { role: 'side', parentId: main.id });
  });
}
