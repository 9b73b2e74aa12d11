// What a thread did before we opened it: from its rollout, which has the most, or else from a remote server.
import { stat } from 'node:fs/promises';
import { isRefusal } from '../codex/errors.js';
import type { ThreadInfo, Turn } from '../codex/schemas.js';
import { createAppServerDecoder } from '../protocol/app-server/decode.js';
import type { Event } from '../protocol/event.js';
import type { Cell } from '../run/cells.js';
import { readTail } from '../run-files/tail.js';
import { NO_PAST, type Past, restorePast } from '../thread/restore.js';
import { replayOf } from './replay.js';
import type { Workspace } from './workspace.js';

/** Where the past ends, for a thread that is running. What follows comes as live messages. */
export interface Boundary {
  readonly before?: string;
  readonly after?: string;
}

/** Only this much of a thread's end is restored, so that one of any length opens at once. */
const MAX_BYTES = 32 * 2 ** 20;
const END_BYTES = 128 * 1024;
const MAX_REMOTE_TURNS = 100;

export function readPast(workspace: Workspace, info: ThreadInfo, boundary: Boundary = {}): Promise<Past> {
  if (info.ephemeral) return Promise.resolve(NO_PAST);
  const events = workspace.isRemote ? fromServer(workspace, info.id) : fromRollout(info.path);
  return restorePast(upTo(events, boundary));
}

/** About a screen of a thread's last cells, which take a fraction of the time that its whole past does. */
export async function readEnd({ isRemote }: Workspace, { path, ephemeral }: ThreadInfo): Promise<readonly Cell[]> {
  if (isRemote || ephemeral || !path?.endsWith('.jsonl')) return [];
  // Any offset leaves out the history that a fork inherits.
  const { events } = await readTail(path, Math.max(1, (await stat(path)).size - END_BYTES));
  return (await restorePast(events, 'may go on')).cells;
}

/** The newest first. */
export async function latestTurns(
  { client }: Workspace,
  threadId: string,
  itemsView: 'summary' | 'full',
): Promise<Turn[]> {
  try {
    return (await client.request('thread/turns/list', { threadId, itemsView, limit: MAX_REMOTE_TURNS })).data;
  } catch (error) {
    if (isRefusal(error, 'unsaved')) return [];
    throw error;
  }
}

async function* fromRollout(path: string | undefined): AsyncGenerator<readonly Event[]> {
  if (path === undefined) return;
  const { skipped, events } = await readTail(path, (await stat(path)).size - MAX_BYTES);
  if (skipped > 0) yield [cutNotice('`codex-ink show` prints all of it.')];
  yield* events;
}

async function* fromServer(workspace: Workspace, threadId: string): AsyncGenerator<readonly Event[]> {
  const turns = await latestTurns(workspace, threadId, 'full');
  if (turns.length === MAX_REMOTE_TURNS) yield [cutNotice(`These are its last ${MAX_REMOTE_TURNS} turns.`)];
  const decode = createAppServerDecoder(threadId);
  for (const turn of turns.reverse()) {
    yield replayOf(threadId, turn).flatMap(({ message, at }) => decode(message).map((event) => ({ ...event, at })));
  }
}

async function* upTo(
  batches: AsyncIterable<readonly Event[]>,
  { before, after }: Boundary,
): AsyncGenerator<readonly Event[]> {
  let isInLastTurn = false;
  for await (const events of batches) {
    const end = events.findIndex((event) => {
      if (event.type !== 'turnStarted' || event.turnId === undefined) return false;
      if (isInLastTurn || event.turnId === before) return true;
      isInLastTurn = event.turnId === after;
      return false;
    });
    yield end === -1 ? events : events.slice(0, end);
    if (end !== -1) return;
  }
}

function cutNotice(advice: string): Event {
  return { type: 'notice', level: 'info', text: `The start of this long thread is not shown. ${advice}` };
}
