import { messageOf } from '../../errors.js';
import { restoreMessages } from '../../input/composer/draft.js';
import type { Message } from '../../input/composer/state.js';
import type { Chat, Steer } from '../chat.js';

// Codex refuses a message of more characters. One that long is printed only if it comes back as accepted.
const SURELY_ACCEPTED = 2 ** 20;

let messagesSent = 0;

export function promptOf(text: string): Message {
  return { kind: 'prompt', text, images: [], skills: [] };
}

/** Starts a turn with the message or, if one is running, steers it. */
export function submit(chat: Chat, message: Message): void {
  // Unique across sessions too, since a resumed thread still has the ids of earlier ones.
  const id = `ink-${Date.now()}-${++messagesSent}`;
  if (chat.isBusy) {
    chat.set({ steers: [...chat.state.steers, { id, message, sent: false }] });
    sendSteers(chat);
    return;
  }
  const started = runTurn(chat, 'turn/start', { input: inputOf(message), clientUserMessageId: id });
  const item = { kind: 'user', id, text: message.text, images: message.images } as const;
  if (message.text.length <= SURELY_ACCEPTED) chat.app.dispatch([{ type: 'itemCompleted', item, at: Date.now() }]);
  void started.then((accepted) => accepted || giveBack(chat, [message]));
}

/**
 * Sends a request that starts a turn. The turn shows at once, so that Esc works before Codex has answered.
 * False, with the reason in history, if it never started.
 */
export async function runTurn(chat: Chat, method: string, params: object = {}): Promise<boolean> {
  const { app } = chat;
  const startedAt = Date.now();
  app.dispatch([{ type: 'turnStarted', at: startedAt }]);
  try {
    await chat.request(method, params);
    return true;
  } catch (error) {
    const { turn } = app.state.run;
    // A turn that has its id did start, whatever became of the reply.
    if (turn?.startedAt !== startedAt || turn.id !== undefined) return true;
    app.dispatch([{ type: 'turnEnded', outcome: 'failed', error: messageOf(error), at: Date.now() }]);
    giveBack(chat, takeWaiting(chat));
    return false;
  }
}

/** Sends the steers that waited for the turn to have an id. */
export function sendSteers(chat: Chat): void {
  const { turn } = chat.app.state.run;
  if (turn?.id === undefined || turn.interrupting) return;
  const unsent = chat.state.steers.filter(({ sent }) => !sent);
  if (unsent.length === 0) return;
  chat.set({ steers: chat.state.steers.map((steer) => ({ ...steer, sent: true })) });
  for (const steer of unsent) {
    const params = { expectedTurnId: turn.id, input: inputOf(steer.message), clientUserMessageId: steer.id };
    chat.request('turn/steer', params).catch(() => queueInstead(chat, steer));
  }
}

/** Empties both waiting lists, steers first. */
export function takeWaiting(chat: Chat): Message[] {
  const { steers, queued } = chat.state;
  chat.set({ steers: [], queued: [] });
  return [...steers.map(({ message }) => message), ...queued];
}

/** Puts messages that were not delivered back in the composer. */
export function giveBack(chat: Chat, messages: readonly Message[]): void {
  if (messages.length > 0) chat.set({ composer: restoreMessages(chat.state.composer, messages) });
}

/** Some turns, such as reviews, cannot be steered. If the turn has ended, its end has dealt with the steer. */
function queueInstead(chat: Chat, { id, message }: Steer): void {
  const { steers, queued } = chat.state;
  if (!steers.some((steer) => steer.id === id)) return;
  chat.set({ steers: steers.filter((steer) => steer.id !== id), queued: [...queued, message] });
}

function inputOf({ text, images, skills }: Message): object[] {
  return [
    ...images.map((path) => ({ type: 'localImage', path })),
    ...(text === '' ? [] : [{ type: 'text', text, text_elements: [] }]),
    ...skills.map(({ name, path }) => ({ type: 'skill', name, path })),
  ];
}
