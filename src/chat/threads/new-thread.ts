import type { Cell } from '../../run/cells.js';
import { lineWidth } from '../../text/width.js';
import type { Chat } from '../chat.js';
import { farewellLines } from '../farewell.js';
import { openWith } from './open-with.js';
import { adoptThread, switchThread } from './thread.js';

/** Leaves the thread for an empty one with the same model and permissions, and says how to get back. */
export function newThread(chat: Chat, beforeShown?: () => void): Promise<void> {
  return switchThread(chat, async () => {
    const { settings, beforePlan } = chat.state;
    const held = settings.planMode ? { ...settings, planMode: false, effort: beforePlan?.effort } : settings;
    const reply = await openWith(chat, 'thread/start', held);
    leaveFor(chat, reply);
    beforeShown?.();
  });
}

/** As `adoptThread`, with the token use of the thread that is left and the command that resumes it. */
export function leaveFor(chat: Chat, reply: unknown, history: readonly Cell[] = []): void {
  const { width } = chat.app.state.view;
  // The command gets a row to itself rather than being broken in its id.
  const lines = farewellLines(chat.app.state).flatMap((line) =>
    lineWidth(line) > width ? line.map((part) => [part]) : [line],
  );
  // Nothing on screen could show or stop them any more.
  if (chat.app.state.run.terminals.length > 0) chat.attempt(chat.request('thread/backgroundTerminals/clean'));
  adoptThread(chat, reply, history);
  if (lines.length > 0) chat.app.add({ kind: 'report', lines });
}
