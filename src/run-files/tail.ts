import { createReadStream } from 'node:fs';
import type { Event } from '../protocol/event.js';
import { decodeLines, recordIn } from './decode-lines.js';
import { withInherited } from './inherited.js';
import { fileBytes, type RawLine, readLines } from './read-lines.js';
import { isCompressed } from './zstd.js';

const MAX_INHERITED_BYTES = 16 * 2 ** 20;

/** A file's bytes from an offset on. */
export type BytesFrom = (offset: number) => AsyncIterable<Uint8Array>;

export interface Tail {
  /** Bytes before the first that is read. */
  readonly skipped: number;
  readonly events: AsyncIterable<Event[]>;
}

/** Reads a run from about `offset`, as if everything between its first record and there were missing. */
export async function readTail(
  path: string,
  offset: number,
  bytesFrom: BytesFrom = (start) => fileBytes(path, { start }),
): Promise<Tail> {
  const mark = offset > 0 ? Buffer.concat(await createReadStream(path, { end: 3 }).toArray()) : undefined;
  if (!mark || isCompressed(mark)) {
    return { skipped: 0, events: decodeLines(withInherited(readLines(bytesFrom(0)), MAX_INHERITED_BYTES), path) };
  }
  // An even offset keeps UTF-16 in step.
  const skipped = offset - (offset % 2);
  const lines = splice(await firstRecord(path), readLines(after(mark, bytesFrom(skipped))));
  return { skipped, events: joinMidTurn(decodeLines(lines, path)) };
}

async function firstRecord(path: string): Promise<string> {
  for await (const lines of readLines(fileBytes(path))) {
    for (const line of lines) if (typeof line === 'string' && recordIn(line)) return line;
  }
  return '';
}

/** The file's first bytes hold its byte-order mark. Whatever else they hold joins the line that was cut. */
async function* after(mark: Uint8Array, bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  yield mark;
  yield* bytes;
}

/** Puts `opening` in the place of the line that was cut. */
async function* splice(opening: string, batches: AsyncIterable<RawLine[]>): AsyncGenerator<RawLine[]> {
  yield [opening];
  let cut = 1;
  for await (const lines of batches) {
    yield lines.slice(cut);
    cut = 0;
  }
}

/** Items that come before any turn's start belong to a turn that began at an unknown time. */
async function* joinMidTurn(batches: AsyncIterable<Event[]>): AsyncGenerator<Event[]> {
  let joined = false;
  for await (const events of batches) {
    const first: number = joined ? -1 : events.findIndex(({ type }) => /^(turn|item)/.test(type));
    joined ||= first !== -1;
    yield events[first]?.type.startsWith('item') ? events.toSpliced(first, 0, { type: 'turnStarted' }) : events;
  }
}
