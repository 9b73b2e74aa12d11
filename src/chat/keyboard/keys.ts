import { handleDisplayKey } from '../../app/display.js';
import { type Intent, isEmpty } from '../../input/composer/state.js';
import { updateComposer } from '../../input/composer/update.js';
import type { Input } from '../../input/input.js';
import { actionFor } from '../../input/keymap.js';
import type { Chat } from '../chat.js';
import { stepEffort } from '../settings/effort.js';
import { cyclePlanMode } from '../settings/plan-mode.js';
import { editEarlierMessage } from '../threads/backtrack.js';
import { interrupt } from '../turns/interrupt.js';
import { enqueue, send } from '../turns/outbox.js';
import { giveBack, takeWaiting } from '../turns/turns.js';
import { attachClipboardImage, clearTerminal, copyLastAnswer, editInEditor, toggleVim } from './actions.js';
import { composerContext } from './completions.js';
import { rememberPrompt } from './prompts.js';

const BACKTRACK_HINT = 'esc again to edit previous message';
// Presses this soon after a turn were meant to stop it.
const LATE_ESCAPE_MS = 700;

/** The composer has the first claim on a key. What it leaves is for the session. */
export function handleChatInput(chat: Chat, input: Input): void {
  const before = chat.state;
  const { composer, intent } = updateComposer(before.composer, input, composerContext(chat.app.state, before));
  chat.set({ composer, hint: undefined });
  if (intent && intent.type !== 'unhandled') act(chat, intent);
  else if (intent && input.type === 'key' && !handleDisplayKey(chat.app, input.key)) {
    chat.attempt(handleSessionKey(chat, input.key, before.hint));
  }
}

function act(chat: Chat, intent: Exclude<Intent, { type: 'unhandled' }>): void {
  if (intent.type === 'remember') {
    chat.attempt(rememberPrompt(chat, intent.text));
    return;
  }
  const { message } = intent;
  chat.attempt(rememberPrompt(chat, message.text, message.kind === 'command'));
  if (intent.type === 'queue' && chat.isBusy) enqueue(chat, message);
  else if (intent.type === 'queue' && message.kind === 'shell') giveBack(chat, [message]);
  else send(chat, message);
}

function handleSessionKey(chat: Chat, key: string, hint: string | undefined): unknown {
  const { app } = chat;
  const { keymap, run } = app.state;
  const action = actionFor(keymap, 'global', key) ?? actionFor(keymap, 'chat', key);
  if (run.turn && (action === 'interrupt_turn' || (key === 'ctrl-c' && !run.turn.interrupting))) return interrupt(chat);
  if (key === 'ctrl-c' || (key === 'ctrl-d' && isEmpty(chat.state.composer))) return app.lifetime.end();
  if (key === 'ctrl-v' || key === 'ctrl-alt-v') return attachClipboardImage(chat);
  if (key === 'shift-tab') return run.turn ? undefined : chat.whenReady(() => cyclePlanMode(chat));
  // A prompt that is only waiting for the thread to start can still be stopped.
  if (action === 'interrupt_turn' && !chat.state.ready) return giveBack(chat, takeWaiting(chat));
  if (key === 'esc') return escapeWhenIdle(chat, hint);
  switch (action) {
    case 'open_external_editor':
      return editInEditor(chat);
    case 'copy':
      return copyLastAnswer(chat);
    case 'clear_terminal':
      return clearTerminal(chat);
    case 'toggle_vim_mode':
      return toggleVim(chat);
    case 'edit_queued_message':
      return editLastQueued(chat);
    case 'increase_reasoning_effort':
    case 'decrease_reasoning_effort':
      return chat.whenReady(() => stepEffort(chat, action === 'increase_reasoning_effort' ? 1 : -1));
    default:
      return undefined;
  }
}

function escapeWhenIdle(chat: Chat, hint: string | undefined): unknown {
  const { history } = chat.app.state;
  if (chat.isBusy || !isEmpty(chat.state.composer) || !history.some(({ kind }) => kind === 'user')) return undefined;
  if (chat.app.state.run.outcome === 'interrupted' && Date.now() - (history.at(-1)?.endedAt ?? 0) < LATE_ESCAPE_MS) {
    return undefined;
  }
  return hint === BACKTRACK_HINT ? editEarlierMessage(chat) : chat.set({ hint: BACKTRACK_HINT });
}

function editLastQueued(chat: Chat): void {
  const { queued } = chat.state;
  chat.set({ queued: queued.slice(0, -1) });
  giveBack(chat, queued.slice(-1));
}
