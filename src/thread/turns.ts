// What follows from the server's events, besides their cells.
import { isEmpty } from '../input/composer/state.js';
import type { Event } from '../protocol/event.js';
import type { Change } from './change.js';
import { interrupt, pauseGoal, sendInterrupt, stopAwaitedAgents, wasJustStopped } from './interrupt.js';
import { queueSteersNext, sendSteers, takeUnsent } from './outbox.js';
import { latestTurnCells, promptOf } from './thread.js';

type TurnEnd = Extract<Event, { type: 'turnEnded' }>;

const DIFF_CHARACTERS_KEPT = 8 * 2 ** 20;
const STEERED = 'Model interrupted to submit steer instructions.';

export function applyEvents(change: Change, events: readonly Event[]): void {
  let from = 0;
  const recordUpTo = (end: number): void => {
    if (end > from) change.recordAll(events.slice(from, end));
    from = end + 1;
  };
  for (const [index, event] of events.entries()) {
    if (event.type !== 'turnStarted' && event.type !== 'turnEnded') continue;
    recordUpTo(index);
    if (event.type === 'turnStarted') startTurn(change, event);
    else endTurn(change, event);
  }
  recordUpTo(events.length);
  for (const event of events) followItem(change, event);
}

/** Only the latest turns' diffs are kept, and only up to a size. Their patches' cells have most of the same. */
export function keepTurnDiff(change: Change, diff: string): void {
  let room = DIFF_CHARACTERS_KEPT;
  const turns = change.thread.turns.toReversed().map((turn, age) => {
    const kept = age === 0 ? diff : turn.diff;
    room -= kept?.length ?? 0;
    return kept === undefined || (room >= 0 && age > 0) ? turn : { ...turn, diff: room >= 0 ? kept : undefined };
  });
  change.set({ turns: turns.reverse() });
}

function startTurn(change: Change, event: Event): void {
  const before = change.thread.run.turn;
  change.record(event);
  const { run, history, turns, goal, stoppedAt } = change.thread;
  const { turn } = run;
  if (!turn || (before && before.id === turn.id)) return;
  const isOurs = before !== undefined && before.id === undefined;
  const started = { startedAt: turn.startedAt, firstCell: history.length, ...(isOurs && turns.at(-1)), id: turn.id };
  change.set({ turns: [...(isOurs ? turns.slice(0, -1) : turns), started] });
  if (!isOurs && goal && wasJustStopped(change)) {
    interrupt(change);
    change.set({ stoppedAt });
  } else sendInterrupt(change);
  sendSteers(change);
}

/** Ends the turn, and sees that no message that waited on it is lost. */
function endTurn(change: Change, event: TurnEnd): void {
  const before = change.thread;
  const { turn, active } = before.run;
  const { outcome } = event;
  const wasStopped = turn?.interrupting === true;
  // With a steer waiting, Esc only hurries that along.
  const resends = before.steers.length > 0 && (outcome === 'completed' || (outcome === 'interrupted' && wasStopped));
  if (outcome === 'interrupted' && !resends) stopAwaitedAgents(change);
  change.record({ ...event, explanation: resends ? STEERED : event.explanation });
  if (!turn || change.thread.run.turn) return;

  change.set({ requests: [] });
  if (outcome === 'interrupted') change.askServer({ type: 'endAbandonedCommands' });
  if (outcome === 'interrupted' && !wasStopped) pauseGoal(change);
  if (resends) queueSteersNext(change);
  else if (outcome !== 'completed' || wasStopped) change.returnToDraft(takeUnsent(change));
  if (change.thread.queued.length > 0) return;

  // Stopping a turn that has shown nothing yet is how people take a prompt back to edit it.
  const [prompt, ...rest] = latestTurnCells(before);
  const isUntouched = rest.length === 0 && active.length === 0 && isEmpty(change.thread.draft);
  if (wasStopped && outcome === 'interrupted' && prompt?.kind === 'user' && isUntouched && before.role !== 'agent') {
    change.returnToDraft([{ ...promptOf(prompt.text), images: prompt.images ?? [] }]);
  }
  change.tellUser({ type: 'announceTurnEnd', outcome });
}

function followItem(change: Change, event: Event): void {
  const { steers, run } = change.thread;
  if (event.type === 'itemCompleted' && steers.some(({ id }) => id === event.item.id)) {
    change.set({ steers: steers.filter(({ id }) => id !== event.item.id) });
  }
  const isLateCommand = event.type === 'itemStarted' && event.item.kind === 'command' && run.outcome === 'interrupted';
  // It was being started as the turn stopped.
  if (isLateCommand) change.askServer({ type: 'endAbandonedCommands' });
}
