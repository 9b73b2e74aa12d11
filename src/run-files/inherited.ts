import { anything, maybeNumber, maybeText, reader } from '../protocol/fields.js';
import { parseRecord } from './json-lines.js';
import { fileBytes, type RawLine, readLines } from './read-lines.js';
import { findSegment } from './rollouts.js';
import { decompress } from './zstd.js';

const read = reader({ payload: anything, history_base: anything, thread_id: maybeText, end_byte_offset: maybeNumber });

/** A forked or rewound thread's rollout only points to the history before it. This puts that after its first line. */
export async function* withInherited(
  batches: AsyncIterable<RawLine[]>,
  maxBytes = Number.POSITIVE_INFINITY,
  visited: readonly string[] = [],
): AsyncGenerator<RawLine[]> {
  let isFirst = true;
  for await (const lines of batches) {
    const [line] = lines;
    const base = isFirst && typeof line === 'string' ? read(read(parseRecord(line)).payload).history_base : undefined;
    isFirst = false;
    if (base) {
      yield lines.splice(0, 1);
      yield* baseLines(base, maxBytes, visited);
    }
    yield lines;
  }
}

async function* baseLines(base: unknown, maxBytes: number, visited: readonly string[]): AsyncGenerator<RawLine[]> {
  const { thread_id: id, end_byte_offset: length = 0 } = read(base);
  const path = id === undefined || visited.includes(id) ? undefined : findSegment(id);
  if (id === undefined || path === undefined) {
    yield [{ missing: 'This thread continues one whose rollout is not on this machine.' }];
  } else if (length > maxBytes) {
    yield [{ missing: 'This thread continues a long one, which is not shown. `codex-ink show` prints everything.' }];
  } else {
    const bytes = firstBytes(decompress(fileBytes(path)), length);
    yield* withInherited(readLines(bytes), maxBytes - length, [...visited, id]);
  }
}

async function* firstBytes(bytes: AsyncIterable<Uint8Array>, length: number): AsyncGenerator<Uint8Array> {
  let left = length;
  for await (const chunk of bytes) {
    if (left <= 0) return;
    yield chunk.subarray(0, left);
    left -= chunk.length;
  }
}
