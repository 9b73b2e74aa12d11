import { DECODER_START_PARAMS } from '../../codex/thread-decoder.js';
import type { SessionInfo } from '../../protocol/event.js';
import { anything, maybeText, reader, table, text, texts } from '../../protocol/fields.js';
import type { Cell, HeaderCell } from '../../run/cells.js';
import { EMPTY_RUN } from '../../run/run.js';
import type { Chat, ThreadSettings } from '../chat.js';

const readReply = reader({
  thread: anything,
  reasoningEffort: maybeText,
  sandbox: anything,
  instructionSources: texts,
});
const readThread = reader({ id: text, name: maybeText, path: maybeText });
const readSettings = reader({
  model: maybeText,
  effort: maybeText,
  cwd: text,
  approvalPolicy: anything,
  approvalsReviewer: maybeText,
  sandboxPolicy: anything,
  activePermissionProfile: anything,
  collaborationMode: table,
});
const readProfile = reader({ id: maybeText });
const readPolicy = reader({ type: text });

const rollouts = new Map<string | undefined, string | undefined>();

export function rolloutOf(threadId: string | undefined): string | undefined {
  return rollouts.get(threadId);
}

/** Codex's flags as parameters of a thread. Before `app-server` on its command line they would be ignored. */
export function threadParams({ flags, setup }: Chat, cwd: string): Record<string, unknown> {
  const unrestricted = flags.bypassApprovalsAndSandbox;
  return {
    cwd,
    model: flags.model,
    sandbox: unrestricted ? 'danger-full-access' : flags.sandbox,
    approvalPolicy: unrestricted ? 'never' : flags.approval,
    runtimeWorkspaceRoots: flags.addDirs.length > 0 ? [cwd, ...flags.addDirs] : undefined,
    config: {
      ...setup.profile,
      ...(flags.effort && { model_reasoning_effort: flags.effort }),
      ...(flags.search && { web_search: 'live' }),
      ...(flags.bypassHookTrust && { bypass_hook_trust: true }),
    },
  };
}

/** Opens a fresh thread in the present folder. */
export function startThread(chat: Chat): Promise<void> {
  return switchThread(chat, async () => {
    adoptThread(
      chat,
      await chat.server.request('thread/start', {
        ...threadParams(chat, chat.state.settings.cwd),
        ...DECODER_START_PARAMS,
      }),
    );
  });
}

/** Holds back the user's messages and the server's while `open` puts another thread in place. */
export async function switchThread(chat: Chat, open: () => Promise<void>): Promise<void> {
  chat.set({ ready: false });
  try {
    await open();
  } finally {
    if (chat.threadId !== undefined) chat.set({ ready: true });
  }
}

/** Makes the thread in a start, resume or fork reply the one on screen, under a new header and with its `history`. */
export function adoptThread(chat: Chat, reply: unknown, history: readonly Cell[] = []): void {
  const { app } = chat;
  const { id: threadId, name, path } = readThread(readReply(reply).thread);
  rollouts.set(threadId, path);
  if (chat.threadId !== undefined && chat.threadId !== threadId) chat.attempt(chat.request('thread/unsubscribe'));
  const settings = settingsInReply(reply);
  const { model, effort, cwd } = settings;
  const session: SessionInfo = { threadId, name, model, effort, cwd, codexVersion: chat.setup.codexVersion };
  app.dispatch([{ type: 'inputEnded' }]);
  app.set({ run: EMPTY_RUN });
  app.dispatch([{ type: 'session', info: session }]);
  chat.set({ settings, turnDiff: '', instructionSources: readReply(reply).instructionSources });
  app.replaceHistory([headerCell(chat), ...history]);
}

export function headerCell({ app, state }: Chat): HeaderCell {
  const { approvalPolicy, sandboxPolicy } = state.settings;
  const unrestricted = approvalPolicy === 'never' && sandboxType(sandboxPolicy) === 'dangerFullAccess';
  return { kind: 'header', id: 'header', session: app.state.run.session, unrestricted };
}

export function sandboxType(policy: unknown): string {
  return readPolicy(policy).type;
}

/** From `thread/settings/updated`. */
export function threadSettings(reported: unknown): ThreadSettings {
  const { collaborationMode, activePermissionProfile, ...settings } = readSettings(reported);
  return { ...settings, profile: readProfile(activePermissionProfile).id, planMode: collaborationMode.mode === 'plan' };
}

function settingsInReply(reply: unknown): ThreadSettings {
  const { reasoningEffort: effort, sandbox: sandboxPolicy } = readReply(reply);
  return { ...threadSettings(reply), effort, sandboxPolicy };
}
