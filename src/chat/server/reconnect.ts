import type { ServerListener } from '../../codex/app-server.js';
import { selectDialog } from '../../dialogs/select.js';
import { messageOf } from '../../errors.js';
import { startPrivateServer } from '../../processes/private-server.js';
import { untilUndisturbed } from '../attention.js';
import type { Chat } from '../chat.js';
import { openWith } from '../threads/open-with.js';
import { adoptThread } from '../threads/thread.js';
import { giveBack, takeWaiting } from '../turns/turns.js';
import { connect } from './setup.js';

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
  const { settings } = chat.state;
  const { server, setup } = connect(startPrivateServer(chat.flags, settings.cwd), chat.flags, settings.cwd);
  chat.server = server;
  server.listener = listener;
  chat.setup = await setup;
  try {
    await openWith(chat, 'thread/resume', settings, { threadId: chat.threadId });
    chat.app.notify('info', 'Reconnected to Codex, and resumed this thread.');
  } catch (error) {
    // Codex saves a thread only once it has had a turn.
    if (!/no rollout found/i.test(messageOf(error))) throw error;
    adoptThread(chat, await openWith(chat, 'thread/start', settings));
  }
}

async function askToRetry({ app }: Chat): Promise<boolean> {
  const choices = [
    { label: 'Start Codex again', value: true },
    { label: 'Quit', description: 'Your draft is saved to the prompt history.', value: false },
  ];
  await untilUndisturbed(app);
  return (await app.ask(selectDialog({ title: 'Codex is not running', choices }))) === true;
}
