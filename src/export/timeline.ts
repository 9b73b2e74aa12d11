import type { Event, TurnOutcome } from '../protocol/event.js';
import type { Cell } from '../run/cells.js';
import { labelOf } from './tally.js';

/** A stretch of a turn in which nothing was recorded. */
export interface Silence {
  readonly startedAt: number;
  readonly durationMs: number;
  /** The call that was under way or, without one, the last that had ended. */
  readonly during?: string;
  readonly after?: string;
}

/** How the main thread went, from its first prompt to its last answer. */
export interface Timeline {
  prompt?: string;
  prompts: number;
  /** The last message of the last turn. */
  answer?: { readonly text: string; readonly commentary?: boolean };
  lastError?: string;
  startedAt?: number;
  /** The latest time seen in this turn, and the last call. */
  heardAt?: number;
  lastCall?: string;
  /** The time between cells, less the waits for a prompt. */
  activeMs?: number;
  readonly silences: Silence[];
  /** Known only where the run's events are: the turns that ended, and their time if each one has it. */
  readonly turns: Record<TurnOutcome, number>;
  turnsMs?: number;
  /** The last turn has no message, so `answer` is an earlier turn's. */
  isSilentTurn?: boolean;
  openTurn?: { readonly startedAt?: number };
}

const LONG_SILENCE_MS = 60_000;
const SILENCES_KEPT = 5;

export function createTimeline(): Timeline {
  return { prompts: 0, silences: [], turns: { completed: 0, failed: 0, interrupted: 0, unfinished: 0 }, turnsMs: 0 };
}

export function followCell(timeline: Timeline, cell: Cell): void {
  if (cell.kind === 'explore') {
    for (const call of cell.calls) followCell(timeline, call);
    return;
  }
  if (cell.kind === 'user') {
    timeline.prompt ??= cell.text;
    timeline.prompts++;
    timeline.answer = undefined;
  }
  if (cell.kind === 'message' || cell.kind === 'plan') timeline.answer = cell;
  if (cell.kind === 'notice' && cell.level === 'error') timeline.lastError = cell.text;
  // Warnings and hooks also come between turns.
  else if (cell.kind === 'notice' || cell.kind === 'hook') return;
  followClock(timeline, cell);
}

/** Gives whether the event ended a turn: Codex says some ends twice. */
export function followEvent(timeline: Timeline, event: Event): boolean {
  const { openTurn, turns, turnsMs } = timeline;
  const restarts = event.type === 'turnStarted' && openTurn !== undefined;
  const ends = openTurn && (event.type === 'turnEnded' || event.type === 'inputEnded' || restarts);
  if (ends) {
    const ending = event.type === 'turnEnded' ? event : undefined;
    const ms = ending?.durationMs ?? (ending?.at ?? Number.NaN) - (openTurn.startedAt ?? Number.NaN);
    turns[ending?.outcome ?? 'unfinished']++;
    timeline.turnsMs = turnsMs === undefined || Number.isNaN(ms) ? undefined : turnsMs + ms;
    timeline.openTurn = undefined;
  }
  if (event.type === 'turnStarted') [timeline.openTurn, timeline.isSilentTurn] = [{ startedAt: event.at }, true];
  if ('item' in event && (event.item.kind === 'message' || event.item.kind === 'plan')) timeline.isSilentTurn = false;
  return ends === true;
}

function followClock(timeline: Timeline, cell: Cell): void {
  const { endedAt } = cell;
  const tookMs = 'durationMs' in cell ? (cell.durationMs ?? 0) : 0;
  const startedAt = cell.startedAt ?? (endedAt === undefined ? undefined : endedAt - tookMs);
  const label = 'status' in cell ? labelOf(cell) : undefined;
  if (isStartedByUser(cell)) [timeline.heardAt, timeline.lastCall] = [undefined, undefined];
  if (startedAt !== undefined) hear(timeline, startedAt, { after: timeline.lastCall });
  // A sleep is a wait that the model chose.
  if (endedAt !== undefined) hear(timeline, endedAt, cell.kind === 'sleep' ? undefined : { during: label });
  timeline.lastCall = label ?? timeline.lastCall;
}

function isStartedByUser(cell: Cell): boolean {
  if (cell.kind === 'review') return cell.phase === 'started';
  return cell.kind === 'user' || cell.kind === 'compaction' || (cell.kind === 'command' && cell.byUser === true);
}

function hear(timeline: Timeline, at: number, place: Pick<Silence, 'during' | 'after'> | undefined): void {
  const { heardAt = at, silences } = timeline;
  const durationMs = Math.max(0, at - heardAt);
  timeline.startedAt ??= at;
  timeline.activeMs = (timeline.activeMs ?? 0) + durationMs;
  timeline.heardAt = heardAt + durationMs;
  if (durationMs < LONG_SILENCE_MS || !place) return;
  silences.push({ startedAt: heardAt, durationMs, ...place });
  silences.sort((a, b) => b.durationMs - a.durationMs).splice(SILENCES_KEPT);
}
