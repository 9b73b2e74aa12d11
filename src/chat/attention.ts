import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { App } from '../app/app.js';
import type { Chat } from './chat.js';

const TYPING_IDLE_MS = 1000;
const RECHECK_MS = 100;

/** Waits until no key that was meant for something else could answer a question. */
export async function untilUndisturbed(app: App): Promise<void> {
  while (Date.now() - app.lastInputAt < TYPING_IDLE_MS || app.state.pager || app.state.dialogs.length > 0) {
    await sleep(RECHECK_MS);
  }
}

/** Calls back a user who is in another window, as far as `[tui]` allows. */
export function alert(chat: Chat, kind: 'agent-turn-complete' | 'approval-requested', text: string): void {
  const { notifications = true, notification_method, notification_condition } = chat.setup.tui;
  const wanted = Array.isArray(notifications) ? notifications.includes(kind) : notifications !== false;
  const { terminal } = chat.app;
  if (!wanted || (terminal.focused && notification_condition !== 'always')) return;
  terminal.notify(text, notification_method);
}

export function showTitle({ app, state }: Chat): void {
  const { turn, session } = app.state.run;
  const activity = turn && (turn.awaitingApproval.length > 0 ? 'Action required' : 'Working');
  app.terminal.setTitle([activity, session.name, path.basename(state.settings.cwd)].filter(Boolean).join(' · '));
}
