import type { Event, TurnOutcome } from '../protocol/event.js';
import { activityOf } from '../run/activity.js';
import { EMPTY_RUN } from '../run/run.js';
import { updateAll } from '../run/update.js';
import { readRun } from './file.js';
import type { RolloutFile } from './rollouts.js';
import { readTail } from './tail.js';

/** The end of a file is read in wider and wider pieces, until one tells when the last turn began. */
const TAIL_BYTES = [2 ** 17, 2 ** 21, 2 ** 25];
const MAX_HEAD_BATCHES = 16;
const MAX_TEXT = 400;

/** A rollout at a glance. What it does not record, or records too far from its ends, is absent. */
export interface RunSummary {
  /** The file's size when it was read. */
  readonly size: number;
  readonly cwd?: string;
  readonly prompt?: string;
  readonly subagent?: boolean;
  /** Of the last turn. */
  readonly state?: TurnOutcome | 'open' | 'unreadable';
  readonly startedAt?: number;
  readonly durationMs?: number;
  /** What it is doing or, if its turn is over, the last thing that it said. */
  readonly activity?: string;
}

/** Reads only the ends of a rollout, and of those only what `earlier` lacks. */
export async function summarizeRun(file: RolloutFile, earlier?: RunSummary): Promise<RunSummary> {
  try {
    const head = earlier?.prompt === undefined ? await readHead(file.path) : earlier;
    let end: End | undefined;
    for (const bytes of TAIL_BYTES) {
      end = await readEnd(file.path, file.size - bytes, earlier);
      if (end.isWhole || end.startedAt !== undefined || end.durationMs !== undefined) break;
    }
    return { ...head, ...end, size: file.size };
  } catch {
    return { size: file.size, state: 'unreadable' };
  }
}

type Head = Pick<RunSummary, 'cwd' | 'prompt' | 'subagent'>;
type End = Pick<RunSummary, 'state' | 'startedAt' | 'durationMs' | 'activity'> & { readonly isWhole: boolean };

async function readHead(path: string): Promise<Head> {
  let head: Head = {};
  let batches = 0;
  for await (const events of readRun(path)) {
    for (const event of events) {
      if (event.type === 'session' && head.cwd === undefined) head = event.info;
      if ('item' in event && event.item.kind === 'user') return { ...head, prompt: brief(event.item.text) };
    }
    if (++batches === MAX_HEAD_BATCHES) break;
  }
  return head;
}

async function readEnd(path: string, offset: number, earlier: RunSummary | undefined): Promise<End> {
  const { skipped, events } = await readTail(path, offset);
  // If nothing was missed since the last look, a turn that was open then is the one that this piece joins.
  const continued = earlier?.state === 'open' && skipped <= earlier.size ? earlier.startedAt : undefined;
  let run = EMPTY_RUN;
  let said: string | undefined;
  let startedAt: number | undefined;
  let ending: Extract<Event, { type: 'turnEnded' }> | undefined;
  for await (const batch of events) {
    const step = updateAll(run, batch);
    run = step.run;
    said = step.committed.findLast((cell) => cell.kind === 'message' || cell.kind === 'notice')?.text ?? said;
    for (const event of batch) {
      if (event.type === 'turnStarted') [startedAt, ending] = [event.at ?? continued, undefined];
      if (event.type === 'turnEnded') ending = event;
    }
  }
  const lasted = ending?.at === undefined || startedAt === undefined ? undefined : ending.at - startedAt;
  const activity = run.turn ? activityOf(run) : said;
  const state = run.turn ? 'open' : run.outcome;
  return {
    state,
    startedAt,
    durationMs: ending?.durationMs ?? lasted,
    activity: activity && brief(activity),
    isWhole: skipped === 0,
  };
}

function brief(text: string): string {
  return text.slice(0, MAX_TEXT).trim().replace(/\s+/g, ' ');
}
