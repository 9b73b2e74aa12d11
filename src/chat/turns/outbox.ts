import type { Message } from '../../input/composer/state.js';
import type { Chat } from '../chat.js';
import { runSlashCommand } from '../commands/run.js';
import { giveBack, runTurn, submit } from './turns.js';

/** Acts on what the user entered: a prompt, a `!` command or a slash command. */
export function send(chat: Chat, message: Message): void {
  if (!chat.state.ready && !/^\/(quit|exit)$/.test(message.text)) enqueue(chat, message);
  else if (message.kind === 'shell') runShell(chat, message);
  else if (message.kind !== 'command' || !runSlashCommand(chat, message.text)) submit(chat, message);
}

export function enqueue(chat: Chat, message: Message): void {
  chat.set({ queued: [...chat.state.queued, message] });
}

/** Sends queued messages until one of them starts a turn or asks a question. */
export function sendQueued(chat: Chat): void {
  const [next, ...queued] = chat.state.queued;
  if (!next || chat.isBusy || chat.app.state.dialogs.length > 0) return;
  chat.set({ queued });
  send(chat, next);
  sendQueued(chat);
}

/** Several messages as one. */
export function joined(messages: readonly Message[]): Message {
  return {
    kind: 'prompt',
    text: messages.map(({ text }) => text).join('\n'),
    images: messages.flatMap(({ images }) => images),
    skills: messages.flatMap(({ skills }) => skills),
  };
}

function runShell(chat: Chat, message: Message): void {
  const command = message.text.slice(1).trim();
  if (command === '') chat.app.notify('info', 'Prefix a command with ! to run it locally', 'Example: !ls');
  else if (chat.isBusy) chat.attempt(chat.request('thread/shellCommand', { command }));
  else void runTurn(chat, 'thread/shellCommand', { command }).then((ran) => ran || giveBack(chat, [message]));
}
