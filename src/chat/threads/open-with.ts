import { isDeepStrictEqual } from 'node:util';
import { anything, maybeText, reader, table, text, texts } from '../../protocol/fields.js';
import type { Chat, ThreadSettings } from '../chat.js';
import { collaborationMode } from '../settings/models.js';
import { sandboxType, threadParams } from './thread.js';

/** Settings to open a thread with. `sandboxMode` names a sandbox whose details are left to the configuration. */
export type Held = ThreadSettings & { readonly sandboxMode?: string };

/** The thread to resume or fork and, for a fork, the first turn to leave out. */
type Origin = { readonly threadId?: string; readonly beforeTurnId?: string };

/** Codex's names for its sandboxes in replies and in requests, from the narrowest to the widest. */
const SANDBOXES = [
  { type: 'readOnly', mode: 'read-only' },
  { type: 'workspaceWrite', mode: 'workspace-write' },
  { type: 'dangerFullAccess', mode: 'danger-full-access' },
] as const;

const readReply = reader({ thread: anything, sandbox: anything });
const readThread = reader({ id: text });
const readPolicy = reader({ writableRoots: texts, networkAccess: anything });
const readParams = reader({ config: table });
const readConfig = reader({ default_permissions: maybeText });

/**
 * Starts, resumes or forks a thread under the settings `held`. Left to itself, Codex may give it the configuration's
 * permissions, which can be wider. Gives the reply, as corrected.
 */
export async function openWith(chat: Chat, method: string, held: Held, from?: Origin): Promise<unknown> {
  const { cwd, model, effort, approvalPolicy, approvalsReviewer, sandboxPolicy } = held;
  const base = threadParams(chat, cwd);
  const opened = await chat.server.request(method, {
    ...base,
    ...(from && { ...from, excludeTurns: true }),
    ...(model && { model }),
    ...sandboxParams(chat, held),
    approvalPolicy,
    approvalsReviewer,
    config: { ...readParams(base).config, ...workspaceConfig(held), ...(effort && { model_reasoning_effort: effort }) },
  });
  // A profile may have changed since, and a thread that is still loaded ignores all of the above.
  const reply = readReply(opened);
  const corrected = isNoWider(reply.sandbox, sandboxPolicy) ? undefined : sandboxPolicy;
  const mode = held.planMode ? collaborationMode(held) : undefined;
  const update = { approvalPolicy, approvalsReviewer, sandboxPolicy: corrected, collaborationMode: mode };
  await chat.server.request('thread/settings/update', { threadId: readThread(reply.thread).id, ...update });
  return {
    ...(opened as object),
    approvalPolicy,
    sandbox: corrected ?? reply.sandbox,
    ...(mode && { collaborationMode: mode }),
  };
}

/** A profile of the user's own can hide files, which no sandbox's name can say. Codex's own profiles start with `:`. */
function sandboxParams({ setup }: Chat, { profile, sandboxMode, sandboxPolicy }: Held): object {
  if (sandboxMode !== undefined) return { sandbox: sandboxMode };
  const own = profile ?? readConfig(setup.config).default_permissions;
  if (own !== undefined && !own.startsWith(':')) return { permissions: own, sandbox: undefined };
  return { sandbox: SANDBOXES[widthOf(sandboxPolicy)]?.mode ?? 'read-only' };
}

/** On 0.141.0, folders that the configuration makes writable cannot be taken away once the thread is open. */
function workspaceConfig({ sandboxPolicy }: Held): object {
  if (sandboxType(sandboxPolicy) !== 'workspaceWrite') return {};
  const { writableRoots, networkAccess } = readPolicy(sandboxPolicy);
  return { sandbox_workspace_write: { writable_roots: writableRoots, network_access: networkAccess === true } };
}

function isNoWider(given: unknown, held: unknown): boolean {
  return held === undefined || isDeepStrictEqual(given, held) || widthOf(given) < widthOf(held);
}

function widthOf(policy: unknown): number {
  return SANDBOXES.findIndex(({ type }) => type === sandboxType(policy));
}
