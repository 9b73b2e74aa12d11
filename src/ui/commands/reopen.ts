// Putting another thread on screen: a saved one, one that is running, a fork, or one that can only be watched.
import { existsSync } from 'node:fs';
import { flagAgainstDaemon } from '../../codex/choose-server.js';
import { isRefusal } from '../../codex/errors.js';
import { mayForgetPermissions } from '../../codex/releases.js';
import type { ThreadInfo } from '../../codex/schemas.js';
import { selectDialog } from '../../dialogs/select.js';
import { messageOf, UserError } from '../../errors.js';
import { hasHadTurn } from '../../thread/thread.js';
import { changeForFlags, isLoaded, joinAgents, joinThread } from '../../workspace/join.js';
import { forkThread, resumeThread } from '../../workspace/open.js';
import { readEnd } from '../../workspace/past.js';
import { savedSettings, type WantedSettings, withFlags } from '../../workspace/resume-settings.js';
import { configuredSandbox, describeSandbox, isWider, withFolders } from '../../workspace/sandbox.js';
import { releaseThread } from '../../workspace/stop.js';
import type { ThreadHandle } from '../../workspace/thread-handle.js';
import { followRollout } from '../../workspace/watch.js';
import { ensureTrust } from '../session/trust.js';
import type { CommandContext } from './context.js';
import { findThread, newestThread, pickThread } from './thread-picker.js';

/** `id` may also be a thread's name. */
export type ThreadTarget = 'pick' | 'last' | { readonly id: string };

type Reopening = 'resume' | 'fork';

const TITLES = { resume: 'Resume a previous session', fork: 'Fork a previous session' } as const;

/** False if the user thinks better of it. */
export async function reopenThread(context: CommandContext, kind: Reopening, target: ThreadTarget): Promise<boolean> {
  const { thread, workspace, focus } = context;
  const isOpen = typeof target === 'object' && target.id === thread.id;
  if (isOpen && kind === 'fork' && !hasHadTurn(thread.state))
    throw new UserError('There is nothing to fork before the first turn.');
  try {
    const info = await (target === 'pick'
      ? pickThread(context, TITLES[kind])
      : target === 'last'
        ? newestThread(context)
        : findThread(workspace, target.id));
    if (!info) return false;
    const open = kind === 'resume' ? workspace.find(info.id) : undefined;
    if (open) {
      focus.goTo(open);
      return true;
    }
    return await focus.previewing(
      () => readEnd(workspace, info),
      async () => {
        const next = await (kind === 'fork' ? fork(context, info) : resume(context, info));
        if (next) focus.replaceMain(next);
        return next !== undefined;
      },
    );
  } catch (error) {
    throw error instanceof UserError ? error : new UserError(`Could not ${kind} the thread: ${messageOf(error)}`);
  }
}

/** Shows a thread live, and decides nothing in it. */
export async function watchThread({ workspace, focus, waitFor }: CommandContext, threadId: string): Promise<boolean> {
  const info = await findThread(workspace, threadId);
  const joins = workspace.isShared && isLoaded(info);
  const thread = await waitFor(
    'Opening the thread',
    joins ? joinThread(workspace, info.id, { link: 'watching' }) : followRollout(workspace, info),
  );
  focus.replaceMain(thread);
  if (joins) thread.inBackground(joinAgents(workspace, thread.state, 'working'));
  return true;
}

/** Stops only watching a thread, and tries to resume it or fork it. */
export async function takeOverWatched(context: CommandContext, kind: Reopening): Promise<void> {
  const { thread, workspace, focus, board } = context;
  const isMain = thread.id === focus.main.id;
  await context.connect();
  await (isMain ? focus.closeMain() : releaseThread(workspace, thread.id));
  const closed = { ...context, thread: focus.main };
  const failure = await reopenThread(closed, kind, { id: thread.id }).then(
    (isOpen) => !isOpen && 'The thread stays read-only.',
    messageOf,
  );
  if (!failure) return;
  if (!isMain) return board.show(failure);
  await watchThread(closed, thread.id);
  focus.main.notify('error', failure);
}

async function resume(context: CommandContext, info: ThreadInfo): Promise<ThreadHandle | undefined> {
  const { workspace, waitFor } = context;
  if (workspace.isShared && isLoaded(info)) return join(context, info);
  const wanted = await settingsFor(context, info);
  if (!wanted) return undefined;
  try {
    const thread = await waitFor('Resuming the thread', resumeThread(workspace, info, wanted));
    return withGoalNotice(thread);
  } catch (error) {
    if (!isRefusal(error, 'locked')) throw error;
    const thread = await followRollout(workspace, info);
    const flag = flagAgainstDaemon(workspace.flags);
    const why = flag ? ` If that is Codex's shared server, leave out ${flag} to join it there.` : '';
    thread.notify(
      'warning',
      `Another process has this thread open, so it is read-only here.${why} Press r to try again, or f to carry on in a fork.`,
    );
    return thread;
  }
}

async function join({ workspace, waitFor }: CommandContext, info: ThreadInfo): Promise<ThreadHandle> {
  const change = changeForFlags(workspace.flags, info);
  const thread = await waitFor('Joining the thread', joinThread(workspace, info.id));
  if (change) await thread.request('thread/settings/update', change);
  thread.inBackground(joinAgents(workspace, thread.state, 'working'));
  return withGoalNotice(thread);
}

async function fork(context: CommandContext, info: ThreadInfo): Promise<ThreadHandle | undefined> {
  const { thread, workspace, waitFor } = context;
  const isOurs = info.id === thread.id && thread.state.link === 'attached';
  const wanted = isOurs ? thread.state.settings : await settingsFor(context, info);
  const forked = wanted && (await waitFor('Forking the thread', forkThread(workspace, info, wanted)));
  forked?.notify('info', `Thread forked from ${info.name ? `${info.name} (${info.id})` : info.id}`);
  return forked;
}

function withGoalNotice(thread: ThreadHandle): ThreadHandle {
  const { goal } = thread.state;
  if (goal?.status === 'active')
    thread.notify('info', `This thread is pursuing a goal: ${goal.objective}`, 'Esc pauses it.');
  else if (goal && goal.status !== 'complete') {
    thread.notify(
      'info',
      `This thread has a goal, which is paused: ${goal.objective}`,
      '/goal resume takes it up again.',
    );
  }
  return thread;
}

/** Nothing if the user does not trust the folder, or will not choose permissions. */
async function settingsFor(context: CommandContext, info: ThreadInfo): Promise<WantedSettings | undefined> {
  const { workspace } = context;
  const { flags, setup, isRemote } = workspace;
  const wanted = withFlags(await savedSettings(workspace, info), flags, setup.flagged);
  if (!isRemote && !existsSync(wanted.cwd))
    throw new UserError(`The thread's folder is gone: ${wanted.cwd}. Name another with -C.`);
  if (!(await ensureTrust(context, wanted.cwd))) return undefined;
  if (wanted.cwd !== (flags.cwd ?? process.cwd())) await workspace.reloadSetup(wanted.cwd);
  return mayForgetPermissions(info.cliVersion) || mayForgetPermissions(setup.codexVersion)
    ? askIfWider(context, wanted)
    : wanted;
}

/** The record may be wider than the user left the thread, so it is not taken past the configuration unasked. */
async function askIfWider(
  { workspace, overlays }: CommandContext,
  wanted: WantedSettings,
): Promise<WantedSettings | undefined> {
  const recorded = wanted.sandboxPolicy;
  const configured = withFolders(configuredSandbox(workspace.setup.config), workspace.flags.addDirs);
  const hasOwnProfile = wanted.permissionProfile?.startsWith(':') === false;
  if (!recorded || hasOwnProfile || !isWider(recorded, configured)) return wanted;
  const { approval_policy: approvalPolicy } = workspace.setup.config;
  const narrowed = {
    ...wanted,
    sandboxPolicy: configured,
    permissionProfile: undefined,
    approvalPolicy: (approvalPolicy ?? 'on-request') as WantedSettings['approvalPolicy'],
  };
  const choices = [
    { label: "Use the configuration's", description: describeSandbox(configured), value: narrowed },
    { label: "Keep the thread's", description: describeSandbox(recorded), value: wanted },
  ];
  const subtitle = 'The Codex release that ran it does not record a change made after the last turn.';
  return overlays.askUnprompted(
    selectDialog({
      title: 'This thread last ran with wider permissions than your configuration gives',
      subtitle,
      choices,
      leave: 'cancel',
    }),
  );
}
