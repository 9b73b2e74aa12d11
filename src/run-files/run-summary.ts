import { detectDecoder } from '../protocol/detect.js';
import type { Decoder, Event, SessionInfo, TurnOutcome } from '../protocol/event.js';
import { anything, maybeText, reader } from '../protocol/fields.js';
import { createRolloutDecoder } from '../protocol/rollout/decode.js';
import { activityOf } from '../run/activity.js';
import { EMPTY_RUN } from '../run/run.js';
import { updateAll } from '../run/update.js';
import { maskSecrets } from '../secrets/mask.js';
import { recordIn } from './decode-lines.js';
import { isBulk, LF, lastBytes, lineHead, rolloutBlocks } from './rollout-blocks.js';
import { type RolloutFile, threadIdIn } from './rollouts.js';
import { readTail } from './tail.js';

/** The end of a file is read in wider and wider pieces, until one tells when the last turn began. */
const TAIL_BYTES = [2 ** 17, 2 ** 21, 2 ** 25];
const LAST_LINE_BYTES = 2 ** 14;
const MAX_HEAD_RECORDS = 200;
const MAX_TEXT = 400;

const readFields = reader({
  payload: anything,
  source: anything,
  subagent: anything,
  internal: anything,
  thread_spawn: anything,
  thread_source: maybeText,
  parent_thread_id: maybeText,
  last_agent_message: maybeText,
  timestamp: maybeText,
});

/** A rollout at a glance. What it does not record, or records too far from its ends, is absent. */
export interface RunSummary extends SessionInfo {
  /** The file's size when it was read. */
  readonly size: number;
  readonly prompt?: string;
  /** Codex started it for itself, to review, to write a title or to keep memories. */
  readonly isHelper?: boolean;
  /** The times of its first and last records. */
  readonly createdAt?: number;
  readonly updatedAt?: number;
  /** Of the last turn. */
  readonly state?: TurnOutcome | 'open' | 'unreadable';
  readonly startedAt?: number;
  readonly durationMs?: number;
  /** What it is doing or, if its turn is over, the last thing that it said. */
  readonly activity?: string;
}

export interface SummaryOptions {
  /** What was read of this file before. */
  readonly earlier?: RunSummary;
  readonly keepSecrets?: boolean;
}

type Head = Omit<RunSummary, 'size' | keyof End>;
type End = Pick<RunSummary, 'state' | 'startedAt' | 'durationMs' | 'activity' | 'updatedAt'>;

/** Reads only the ends of a rollout, and of those only what `earlier` lacks. */
export async function summarizeRun(file: RolloutFile, options: SummaryOptions = {}): Promise<RunSummary> {
  const { earlier, keepSecrets } = options;
  try {
    const head = earlier?.prompt === undefined ? await readHead(file.path) : earlier;
    const end = answeredEnd(file) ?? (await readEnd(file, earlier));
    const texts = { prompt: brief(head.prompt, keepSecrets), activity: brief(end.activity, keepSecrets) };
    return { ...head, ...end, ...texts, size: file.size };
  } catch {
    return { size: file.size, threadId: threadIdIn(file.path), state: 'unreadable' };
  }
}

/** One short line. It is masked before it is cut. */
export function brief(text: string | undefined, keepSecrets = false): string | undefined {
  const start = text?.slice(0, 10 * MAX_TEXT);
  const safe = start === undefined || keepSecrets ? start : maskSecrets(start);
  return safe?.slice(0, MAX_TEXT).trim().replace(/\s+/g, ' ');
}

export async function readHead(path: string): Promise<Head> {
  let head: Head = {};
  let decode: Decoder | undefined;
  let records = 0;
  for await (const block of rolloutBlocks(path)) {
    for (let start = 0, end = 0; start < block.length && records < MAX_HEAD_RECORDS; start = end) {
      end = block.indexOf(LF, start) + 1 || block.length;
      if (isBulk(lineHead(block, start, end))) continue;
      records++;
      const record = recordIn(block.toString('utf8', start, end));
      if (!decode) head = originOf(record);
      decode ??= detectDecoder(record)?.decode;
      for (const event of decode?.(record) ?? []) {
        if (event.type === 'session') head = updateAll({ ...EMPTY_RUN, session: head }, [event]).run.session;
        if ('item' in event && event.item.kind === 'user') return { ...head, prompt: event.item.text };
        // An agent's task is not recorded as a prompt.
        if ('item' in event && head.subagent) return head;
      }
    }
    if (records >= MAX_HEAD_RECORDS) break;
  }
  if (!decode) throw new Error('Not a rollout.');
  return head;
}

function originOf(header: unknown): Head {
  const { payload, timestamp } = readFields(header);
  const { source, thread_source: purpose = '' } = readFields(payload);
  const { subagent, internal } = readFields(source);
  const createdAt = Date.parse(timestamp ?? '');
  const spawn = readFields(subagent).thread_spawn;
  return {
    createdAt: Number.isNaN(createdAt) ? undefined : createdAt,
    parentThreadId: readFields(spawn).parent_thread_id,
    isHelper: spawn === undefined && ((subagent ?? internal) !== undefined || /title|memory|guardian/.test(purpose)),
  };
}

/** Most rollouts end in a record that says all there is to say: the turn completed, with this answer. */
function answeredEnd({ path, size }: RolloutFile): End | undefined {
  const bytes = lastBytes(path, size, LAST_LINE_BYTES);
  const start = bytes.lastIndexOf(LF, -2) + 1;
  if (start === 0 || !lineHead(bytes, start, bytes.length).includes('"task_complete"')) return undefined;
  const record = recordIn(bytes.toString('utf8', start));
  const activity = readFields(record?.payload).last_agent_message;
  const ending = createRolloutDecoder()(record).at(-1);
  if (!activity || ending?.type !== 'turnEnded' || ending.outcome !== 'completed') return undefined;
  const { at, durationMs } = ending;
  if (at === undefined || durationMs === undefined) return undefined;
  return { state: 'completed', startedAt: at - durationMs, durationMs, activity, updatedAt: at };
}

async function readEnd(file: RolloutFile, earlier: RunSummary | undefined): Promise<End> {
  let end: End = {};
  for (const bytes of TAIL_BYTES) {
    end = await readEndFrom(file.path, file.size - bytes, earlier);
    if (bytes >= file.size || file.path.endsWith('.zst') || (end.startedAt ?? end.durationMs) !== undefined) break;
  }
  return end;
}

/** How a rollout or an exec stream stands, going by what follows `offset`. */
export async function readEndFrom(path: string, offset: number, earlier?: RunSummary): Promise<End> {
  const { skipped, events } = await readTail(path, offset);
  // If nothing was missed since the last look, a turn that was open then is the one that this piece joins.
  const continued = earlier?.state === 'open' && skipped <= earlier.size ? earlier.startedAt : undefined;
  let run = EMPTY_RUN;
  let said: string | undefined;
  let startedAt: number | undefined;
  let updatedAt: number | undefined;
  let ending: Extract<Event, { type: 'turnEnded' }> | undefined;
  for await (const batch of events) {
    const step = updateAll(run, batch);
    run = step.run;
    said = step.committed.findLast((cell) => cell.kind === 'message' || cell.kind === 'notice')?.text ?? said;
    for (const event of batch) {
      updatedAt = event.at ?? updatedAt;
      if (event.type === 'turnStarted') [startedAt, ending] = [event.at ?? continued, undefined];
      if (event.type === 'turnEnded') ending = event;
    }
  }
  const lasted = ending?.at === undefined || startedAt === undefined ? undefined : ending.at - startedAt;
  const activity = run.turn ? activityOf(run) : said;
  return {
    state: run.turn ? 'open' : run.outcome,
    startedAt,
    durationMs: ending?.durationMs ?? lasted,
    activity,
    updatedAt,
  };
}
