import { closeSync, openSync, readSync } from 'node:fs';
import { decompress } from './zstd.js';

export const LF = 10;

/** Just short of the size at which V8 maps fresh pages for a string. */
const CHUNK_BYTES = 120 * 1024;
const LONGEST_LINE = 24 * 2 ** 20;
/** A record's kind is within this many of its first bytes. */
const KIND_BYTES = 320;

/** Records that are only for the model, or hold only output: most of a rollout's bytes. */
const BULK = new RegExp(
  [
    '"type":"(?:world_state|compacted|token_usage_record)","payload"',
    '"payload":{"type":"(?:additional_tools|(?:agent_)?reasoning|token_count|\\w+_output)"',
    '"payload":{"type":"message",(?:"id":"[\\w-]*",)?"role":"developer"',
    '"item":{"type":"Reasoning"',
  ].join('|'),
);

const spareBuffers: Buffer[] = [];

/** The start of a line, which names its kind. Quotes in a text are escaped, so no text can pass for a kind. */
export function lineHead(block: Buffer, start: number, end: number): string {
  return block.toString('latin1', start, Math.min(end, start + KIND_BYTES));
}

export function isBulk(head: string): boolean {
  return BULK.test(head);
}

/**
 * A rollout as blocks of whole lines, undecoded, for looking through many files quickly. A block is valid only until
 * the next is asked for. Bulk that spans two reads is left out, and so is any line of more than 24 MB.
 */
export async function* rolloutBlocks(path: string, onTooLong?: () => void): AsyncGenerator<Buffer> {
  let pieces: Buffer[] = [];
  let length = 0;
  let isDropped = false;
  function hold(piece: Buffer): void {
    if (isDropped || piece.length === 0) return;
    length += piece.length;
    isDropped = length > LONGEST_LINE || (pieces.length === 0 && isBulk(lineHead(piece, 0, length)));
    if (length > LONGEST_LINE) onTooLong?.();
    if (isDropped) pieces = [];
    else pieces.push(Buffer.from(piece));
  }
  for await (const bytes of path.endsWith('.zst') ? decompress(chunksOf(path)) : chunksOf(path)) {
    const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const last = chunk.lastIndexOf(LF) + 1;
    const first = length > 0 && last > 0 ? chunk.indexOf(LF) + 1 : 0;
    if (first > 0) {
      hold(chunk.subarray(0, first));
      if (!isDropped) yield Buffer.concat(pieces.splice(0));
      [length, isDropped] = [0, false];
    }
    if (last > first) yield chunk.subarray(first, last);
    hold(chunk.subarray(last));
  }
  if (pieces.length > 0) yield Buffer.concat(pieces);
}

/** The last `length` bytes of a file of `size` bytes. */
export function lastBytes(path: string, size: number, length: number): Buffer {
  const file = openSync(path, 'r');
  try {
    const bytes = Buffer.allocUnsafe(Math.min(size, length));
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, size - bytes.length));
  } finally {
    closeSync(file);
  }
}

/** Reads without the thread pool, whose round trips cost more than reading a cached file does. */
async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  const file = openSync(path, 'r');
  const buffer = spareBuffers.pop() ?? Buffer.allocUnsafeSlow(CHUNK_BYTES);
  try {
    for (let length = readSync(file, buffer); length > 0; length = readSync(file, buffer)) {
      // The unpacker keeps what it is given.
      yield path.endsWith('.zst') ? Buffer.from(buffer.subarray(0, length)) : buffer.subarray(0, length);
    }
  } finally {
    closeSync(file);
    spareBuffers.push(buffer);
  }
}
