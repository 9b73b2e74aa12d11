import { type FileHandle, open, stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Event } from '../protocol/event.js';
import { NotARunError } from './decode-lines.js';
import { CHUNK_BYTES, readRun, unreadable } from './file.js';
import { readTail } from './tail.js';

const POLL_MS = 40;
/** A file up to this size is shown whole. Of a larger one, only the end is. */
const WHOLE_BYTES = 16 * 2 ** 20;
const TAIL_BYTES = 4 * 2 ** 20;
/** A file that holds no run is given this long after its last write to become one. */
const GRACE_MS = 2000;
const FINGERPRINT_BYTES = 256;

export interface FollowOptions {
  readonly ended?: Promise<void>;
  /** Start at the beginning, however large the file is. */
  readonly whole?: boolean;
}

/** When to stop: at once, or on next reaching the end of the file. */
interface Stop {
  readonly signal: AbortSignal;
  atEnd: boolean;
  hasEnded: boolean;
}

/**
 * The events of a file as it grows, until `signal` aborts, or until `ended` has resolved and all is read. It starts
 * over when the file is cut or replaced.
 */
export async function* followRun(
  path: string,
  signal: AbortSignal,
  { ended, whole = false }: FollowOptions = {},
): AsyncGenerator<Event[]> {
  const stop: Stop = { signal, atEnd: false, hasEnded: false };
  void ended?.then(() => Object.assign(stop, { atEnd: true }));
  let inTurn = false;
  try {
    await waitForRun(path, signal);
    for (let pass = 0; ; pass++) {
      for await (const events of followOnce(path, stop, whole)) {
        const edge = events.findLast(({ type }) => type === 'turnStarted' || type === 'turnEnded');
        if (edge) inTurn = edge.type === 'turnStarted';
        yield pass === 0 ? events : events.map((event) => withOwnIds(event, pass));
      }
      if (stop.hasEnded) return yield [{ type: 'inputEnded' }];
      if (inTurn) yield [{ type: 'turnEnded', outcome: 'unfinished' }];
      inTurn = false;
      yield [info('The file was truncated or replaced. Reading it from the start.')];
    }
  } catch (error) {
    throw unreadable(path, error);
  }
}

async function waitForRun(path: string, signal: AbortSignal): Promise<void> {
  for (;;) {
    try {
      for await (const _ of readRun(path)) return;
    } catch (error) {
      const { size, mtimeMs } = await stat(path);
      if (!(error instanceof NotARunError) || (size > 0 && Math.abs(Date.now() - mtimeMs) > GRACE_MS)) throw error;
      await sleep(POLL_MS, undefined, { signal });
    }
  }
}

async function* followOnce(path: string, stop: Stop, whole: boolean): AsyncGenerator<Event[]> {
  const file = await open(path);
  let replaced = false;
  async function* bytesFrom(offset: number): AsyncGenerator<Uint8Array> {
    yield* growingBytes(path, file, offset, stop);
    replaced = true;
  }
  try {
    const { size } = await file.stat();
    const { skipped, events } = await readTail(path, size > WHOLE_BYTES && !whole ? size - TAIL_BYTES : 0, bytesFrom);
    const megabytes = Math.round(skipped / 2 ** 20);
    if (skipped > 0) yield [info(`The first ${megabytes} MB are not shown. \`codex-ink show\` prints everything.`)];
    yield* events;
  } catch (error) {
    if (!(replaced && error instanceof NotARunError)) throw error;
  } finally {
    await file.close();
  }
}

/** Ends when told to, or when `path` no longer holds what was read from it. */
async function* growingBytes(path: string, file: FileHandle, offset: number, stop: Stop): AsyncGenerator<Buffer> {
  const { ino } = await file.stat();
  let position = offset;
  let start = await read(file, 0, FINGERPRINT_BYTES);
  for (;;) {
    const { signal, atEnd } = stop;
    // A file that is gone may come back, and what is open can still grow.
    const { size, ino: inoNow } = await stat(path).catch(() => file.stat());
    if (inoNow !== ino || size < position) return;
    if (size === position) {
      stop.hasEnded = atEnd;
      if (atEnd) return;
      await sleep(POLL_MS, undefined, { signal });
      continue;
    }
    // It may have been cut and written past its old length since the last look.
    const startNow = await read(file, 0, FINGERPRINT_BYTES);
    if (!startNow.subarray(0, start.length).equals(start)) return;
    start = startNow;
    const chunk = await read(file, position, Math.min(CHUNK_BYTES, size - position));
    position += chunk.length;
    yield chunk;
  }
}

async function read(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

/** The new content may use the old one's ids, which would pass for repeats. */
function withOwnIds(event: Event, pass: number): Event {
  if ('item' in event) return { ...event, item: { ...event.item, id: `${pass}/${event.item.id}` } };
  if ('id' in event) return { ...event, id: `${pass}/${event.id}` };
  return 'turnId' in event && event.turnId !== undefined ? { ...event, turnId: `${pass}/${event.turnId}` } : event;
}

function info(text: string): Event {
  return { type: 'notice', level: 'info', text };
}
