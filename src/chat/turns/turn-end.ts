import { isEmpty } from '../../input/composer/state.js';
import type { Event } from '../../protocol/event.js';
import { alert } from '../attention.js';
import type { Chat } from '../chat.js';
import { offerToImplement } from '../settings/plan-mode.js';
import { endAbandonedCommands } from './interrupt.js';
import { joined } from './outbox.js';
import { giveBack, promptOf, submit, takeWaiting } from './turns.js';

const STEERED = 'Model interrupted to submit steer instructions.';

/** Ends the turn on screen, and sees that no message that waited on it is lost. */
export function finishTurn(chat: Chat, event: Extract<Event, { type: 'turnEnded' }>): void {
  const { app } = chat;
  const { turn, active } = app.state.run;
  const { steers, queued, composer } = chat.state;
  const last = app.state.history.at(-1);
  const stoppedByUser = event.outcome === 'interrupted' && turn?.interrupting === true;
  const resends = steers.length > 0 && (stoppedByUser || event.outcome === 'completed');
  app.dispatch([{ ...event, explanation: resends ? STEERED : undefined }]);
  if (!turn || app.state.run.turn) return;

  if (event.outcome === 'interrupted')
    chat.attempt(Promise.all([endAbandonedCommands(chat), chat.server.codex.endLeftovers()]));
  if (resends) {
    chat.set({ steers: [] });
    submit(chat, joined(steers.map(({ message }) => message)));
    return;
  }
  if (event.outcome !== 'completed') giveBack(chat, takeWaiting(chat));
  else if (queued.length > 0) return;
  else chat.attempt(offerToImplement(chat));
  // Stopping a turn that has shown nothing yet is how people take a prompt back to edit it.
  if (stoppedByUser && last?.kind === 'user' && active.length === 0 && queued.length === 0 && isEmpty(composer)) {
    giveBack(chat, [{ ...promptOf(last.text), images: last.images ?? [] }]);
  }
  alert(chat, 'agent-turn-complete', `Turn ${event.outcome}`);
}
