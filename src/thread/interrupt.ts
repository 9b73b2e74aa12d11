// Esc. Nothing is shown as stopped until Codex says that it is.
import type { Change } from './change.js';
import { takeUnsent } from './outbox.js';
import { hasActiveGoal } from './thread.js';

/** A goal, or a turn that a goal starts, may already be on its way when Esc is pressed. */
const GOAL_RACE_MS = 1000;

export function interrupt(change: Change): void {
  const { link, run } = change.thread;
  if (link === 'watching') return;
  // A prompt that is only waiting for the thread to open can still be stopped.
  if (link !== 'attached') change.returnToDraft(takeUnsent(change));
  if (link === 'opening') return;
  change.set({ stoppedAt: change.now });
  pauseGoal(change);
  if (!run.turn || run.turn.interrupting) return;
  change.record({ type: 'interrupting', pending: true });
  sendInterrupt(change);
}

/** Codex refuses an interrupt that comes before `turn/started`, so an early one is sent when that comes. */
export function sendInterrupt(change: Change): void {
  const { link, run } = change.thread;
  const { id: turnId, interrupting, startedAt } = run.turn ?? {};
  if (interrupting && turnId !== undefined && link === 'attached') {
    change.askServer({ type: 'interruptTurn', turnId, startedAt });
  }
}

/** An interrupt leaves a goal active, and Codex would take it up again after the next turn. */
export function pauseGoal(change: Change): void {
  if (hasActiveGoal(change.thread) && change.thread.link === 'attached') change.askServer({ type: 'pauseGoal' });
}

export function wasJustStopped({ thread, now }: Change): boolean {
  return thread.stoppedAt !== undefined && now - thread.stoppedAt < GOAL_RACE_MS;
}

export function giveUpInterrupt(change: Change, startedAt: number | undefined, reason: string): void {
  const { turn } = change.thread.run;
  if (!turn?.interrupting || turn.startedAt !== startedAt) return;
  change.record({ type: 'interrupting', pending: false });
  change.notify('warning', `${reason} Try again, or leave with /quit.`);
}

/** Codex leaves running the agents that a stopped turn was waiting for. */
export function stopAwaitedAgents(change: Change): void {
  for (const cell of change.thread.run.active) {
    if (cell.kind !== 'agent' || cell.tool !== 'wait') continue;
    change.askServer({ type: 'stopAgents', threadIds: cell.agents.map(({ threadId }) => threadId) });
  }
}
