// Opening a thread that nobody else has: a new one, a saved one, or a fork.
import { isDeepStrictEqual } from 'node:util';
import { stringIn } from '../codex/config.js';
import type { OpenParams, RequestParams } from '../codex/params.js';
import type { Opened } from '../codex/replies.js';
import type { Goal, ThreadInfo } from '../codex/schemas.js';
import { NO_PAST, type Past } from '../thread/restore.js';
import { collaborationMode, openedSettings } from '../thread/settings.js';
import type { Thread } from '../thread/thread.js';
import { flagParams, NEW_THREAD } from './open-params.js';
import { readPast } from './past.js';
import type { WantedSettings } from './resume-settings.js';
import { isWider, modeOf, workspaceSettings } from './sandbox.js';
import { threadFrom } from './thread-from.js';
import type { ThreadHandle } from './thread-handle.js';
import type { Workspace } from './workspace.js';

/** A thread with the settings of the configuration and the command line. */
export function startThread(workspace: Workspace, cwd: string | undefined): Promise<ThreadHandle> {
  return workspace.router.opening(undefined, async () => {
    const params = { ...flagParams(workspace, cwd), ...NEW_THREAD };
    return addOpened(workspace, await workspace.client.request('thread/start', params), NO_PAST);
  });
}

/** A thread that was asked for before there was a workspace. `reply` must wait until the workspace is connected. */
export function takeStarted(
  workspace: Workspace,
  reply: Promise<Opened | undefined>,
): Promise<ThreadHandle | undefined> {
  return workspace.router.opening(undefined, async () => {
    const opened = await reply;
    return opened && addOpened(workspace, opened, NO_PAST);
  });
}

export function startThreadLike(workspace: Workspace, wanted: WantedSettings): Promise<ThreadHandle> {
  return workspace.router.opening(undefined, async () => {
    const opened = await openWith(workspace, wanted, (params) =>
      workspace.client.request('thread/start', { ...params, ...NEW_THREAD }),
    );
    return addOpened(workspace, opened, NO_PAST);
  });
}

export function resumeThread(workspace: Workspace, info: ThreadInfo, wanted: WantedSettings): Promise<ThreadHandle> {
  return workspace.router.opening(info.id, async () => {
    const [{ opened, goal }, past] = await Promise.all([load(workspace, info.id, wanted), readPast(workspace, info)]);
    return addOpened(workspace, opened, past, { goal });
  });
}

export function forkThread(
  workspace: Workspace,
  source: ThreadInfo,
  wanted: WantedSettings,
  beforeTurnId?: string,
): Promise<ThreadHandle> {
  const origin: RequestParams['thread/fork'] = {
    threadId: source.id,
    excludeTurns: true,
    beforeTurnId,
    threadSource: 'user',
  };
  return workspace.router.opening(undefined, async () => {
    const [opened, past] = await Promise.all([
      openWith(workspace, wanted, (params) => workspace.client.request('thread/fork', { ...params, ...origin })),
      readPast(workspace, source, { before: beforeTurnId }),
    ]);
    return addOpened(workspace, opened, past);
  });
}

/** Has the server load a saved thread. An active goal is paused first, or loading would start a turn unasked. */
export async function load(
  workspace: Workspace,
  threadId: string,
  wanted: WantedSettings,
): Promise<{ opened: Opened; goal?: Goal }> {
  const { client } = workspace;
  const setStatus = async (status: 'active' | 'paused'): Promise<Goal> =>
    (await client.request('thread/goal/set', { threadId, origin: 'user', status })).goal;
  const saved = await goalOf(workspace, threadId);
  const goal = saved?.status === 'active' ? await setStatus('paused') : saved;
  try {
    const resume = (params: OpenParams): Promise<Opened> =>
      client.request('thread/resume', { ...params, threadId, excludeTurns: true });
    return { opened: await openWith(workspace, wanted, resume), goal };
  } catch (error) {
    // The thread may be at work in another process.
    if (saved?.status === 'active') await setStatus('active');
    throw error;
  }
}

/** Codex refuses the question when goals are switched off. */
export async function goalOf({ client }: Workspace, threadId: string): Promise<Goal | undefined> {
  return (await client.request('thread/goal/get', { threadId }).catch(() => undefined))?.goal;
}

export function addOpened(workspace: Workspace, opened: Opened, past: Past, known: Partial<Thread> = {}): ThreadHandle {
  const { thread: info, instructionSources = [] } = opened;
  return workspace.add(
    threadFrom(workspace, info, past, { settings: openedSettings(opened), instructionSources, ...known }),
  );
}

/** Left to itself, Codex may give a thread the configuration's permissions, which can be wider than those wanted. */
async function openWith(
  workspace: Workspace,
  wanted: WantedSettings,
  open: (params: OpenParams) => Promise<Opened>,
): Promise<Opened> {
  const opened = await open(wantedParams(workspace, wanted));
  const { approvalPolicy = opened.approvalPolicy, approvalsReviewer = opened.approvalsReviewer } = wanted;
  // A profile may have changed since, and a thread that is still loaded ignores what it is opened with.
  const sandboxPolicy =
    wanted.sandboxPolicy && isWider(opened.sandbox, wanted.sandboxPolicy) ? wanted.sandboxPolicy : undefined;
  const mode = wanted.planMode ? collaborationMode(wanted) : undefined;
  const asksAsWanted =
    isDeepStrictEqual(approvalPolicy, opened.approvalPolicy) && approvalsReviewer === opened.approvalsReviewer;
  if (asksAsWanted && !sandboxPolicy && !mode) return opened;
  const change = { approvalPolicy, approvalsReviewer, sandboxPolicy, collaborationMode: mode };
  await workspace.client.request('thread/settings/update', { threadId: opened.thread.id, ...change });
  const sandbox = sandboxPolicy ?? opened.sandbox;
  return { ...opened, approvalPolicy, approvalsReviewer, sandbox, collaborationMode: mode ?? opened.collaborationMode };
}

export function wantedParams(workspace: Workspace, wanted: WantedSettings): OpenParams {
  const { cwd, model, effort, serviceTier, approvalPolicy, approvalsReviewer, sandboxPolicy: policy } = wanted;
  const base = flagParams(workspace, cwd);
  const config = {
    ...base.config,
    // On 0.141.0, folders that the configuration makes writable cannot be taken away once the thread is open.
    ...(policy?.type === 'workspaceWrite' && { sandbox_workspace_write: workspaceSettings(policy) }),
    ...(effort && { model_reasoning_effort: effort }),
  };
  const sandbox = sandboxParams(workspace, wanted);
  return { ...base, model: model ?? base.model, serviceTier, approvalPolicy, approvalsReviewer, ...sandbox, config };
}

/** A profile of the user's own can hide files, which no sandbox's name can say. Codex's own profiles start with `:`. */
function sandboxParams({ setup }: Workspace, wanted: WantedSettings): Pick<OpenParams, 'sandbox' | 'permissions'> {
  const { sandbox, permissions, sandboxPolicy, permissionProfile } = wanted;
  if (sandbox ?? permissions ?? !sandboxPolicy) return { sandbox, permissions };
  const profile = permissionProfile ?? stringIn(setup.config, 'default_permissions') ?? ':';
  return profile.startsWith(':') ? { sandbox: modeOf(sandboxPolicy) } : { sandbox: undefined, permissions: profile };
}
