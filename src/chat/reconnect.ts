import { selectDialog } from '../dialogs/select.js';
import { messageOf } from '../errors.js';
import type { ServerListener } from '../sources/app-server.js';
import { untilUndisturbed } from './attention.js';
import type { Chat } from './chat.js';
import { startServer } from './setup.js';
import { adoptThread, sandboxType, threadParams } from './thread.js';
import { giveBack, takeWaiting } from './turns.js';

const SANDBOX_MODES = new Map([
  ['workspaceWrite', 'workspace-write'],
  ['dangerFullAccess', 'danger-full-access'],
]);

/** After the server has died: says so, keeps all that the user wrote, and carries the thread on with a new one. */
export async function reconnect(chat: Chat, reason: string, listener: ServerListener, atOnce: boolean): Promise<void> {
  const { app } = chat;
  chat.set({ ready: false });
  app.dispatch([{ type: 'inputEnded', at: Date.now() }]);
  app.notify('error', reason);
  giveBack(chat, takeWaiting(chat));
  for (let tries = atOnce; tries || (await askToRetry(chat)); tries = false) {
    try {
      await reopen(chat, listener);
      chat.set({ ready: true });
      return;
    } catch (error) {
      app.notify('error', `Could not reconnect. ${messageOf(error)}`);
      await chat.server.close();
    }
  }
  app.lifetime.end(1);
}

async function reopen(chat: Chat, listener: ServerListener): Promise<void> {
  const { cwd, model, effort, approvalPolicy, sandboxPolicy, planMode } = chat.state.settings;
  const { server, setup } = startServer(chat.flags, cwd);
  chat.server = server;
  server.listener = listener;
  chat.setup = await setup;
  // Left to itself, Codex may resume with wider permissions than the thread had.
  const sandbox = SANDBOX_MODES.get(sandboxType(sandboxPolicy)) ?? 'read-only';
  const params = { ...threadParams(chat, cwd), model, approvalPolicy, sandbox };
  try {
    await chat.request('thread/resume', { ...params, excludeTurns: true });
    chat.app.notify('info', 'Reconnected to Codex, and resumed this thread.');
  } catch (error) {
    // Codex saves a thread only once it has had a turn.
    if (!/no rollout found/i.test(messageOf(error))) throw error;
    adoptThread(chat, await server.request('thread/start', params));
  }
  const settings = { model, reasoning_effort: effort ?? null, developer_instructions: null };
  const collaborationMode = { mode: planMode ? 'plan' : 'default', settings };
  await chat.request('thread/settings/update', { sandboxPolicy, collaborationMode });
}

async function askToRetry({ app }: Chat): Promise<boolean> {
  const choices = [
    { label: 'Start Codex again', value: true },
    { label: 'Quit', description: 'Your draft is saved to the prompt history.', value: false },
  ];
  await untilUndisturbed(app);
  return (await app.ask(selectDialog({ title: 'Codex is not running', choices }))) === true;
}
