import { createReadStream } from 'node:fs';
import { TextDecoder } from 'node:util';
import { createLineSplitter, parseRecord, TOO_LONG_NOTICE } from './json-lines.js';
import { decompress } from './zstd.js';

/** A line, or the reason why lines are missing here. */
export type RawLine = string | { readonly missing: string };

const MARK_BYTES = 3;
const MAX_HOLE = 16 * 2 ** 20;
const MAX_EARLY_LINE = 64 * 1024;
/** Even in two-byte characters, just short of the size at which V8 maps fresh pages for a string. */
const PIECE_BYTES = 60 * 1024;

/** Opens the file only when it is read: a stream that fails before anyone listens ends the process. */
export async function* fileBytes(...file: Parameters<typeof createReadStream>): AsyncGenerator<Buffer> {
  yield* createReadStream(...file);
}

/** The lines of UTF-8 or UTF-16 bytes, compressed or not, in batches as they come. */
export async function* readLines(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<RawLine[]> {
  const lines: RawLine[] = [];
  const splitter = createLineSplitter(
    (line) => lines.push(line),
    () => lines.push({ missing: TOO_LONG_NOTICE }),
  );
  let length = 0;
  let isAllZeros = true;
  for await (const pieces of decodeText(decompress(bytes))) {
    for (const chunk of pieces) {
      // A log that was cut under its writer starts with a hole, but `/dev/zero` has no end.
      length += chunk.length;
      isAllZeros &&= !/[^\0]/.test(chunk);
      if (isAllZeros && length > MAX_HOLE) throw new Error('it is binary data, not a Codex run');
      // No record holds a bare CR, so one can only be a line's end.
      splitter.push(chunk.replaceAll('\r', '\n'));
    }
    // A file that is being followed may never get its last LF.
    const rest = splitter.rest();
    if (pieces.at(-1)?.endsWith('}') && rest.length <= MAX_EARLY_LINE && parseRecord(rest)) splitter.end();
    if (lines.length > 0) yield lines.splice(0);
  }
  splitter.end();
  if (lines.length > 0) yield lines;
}

/** The text of each chunk, in pieces. A byte-order mark decides the encoding. */
async function* decodeText(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string[]> {
  // Most sessions never read a file.
  const { getEncoding } = await import('encoding-sniffer/sniffer');
  let decoder: TextDecoder | undefined;
  let start = Buffer.alloc(0);
  for await (const next of bytes) {
    if (!decoder) start = Buffer.concat([start, next]);
    if (start.length < MARK_BYTES) continue;
    const chunk = decoder ? next : start;
    decoder ??= new TextDecoder(getEncoding(start.subarray(0, MARK_BYTES), { defaultEncoding: 'utf-8' }));
    const pieces: string[] = [];
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      pieces.push(decoder.decode(chunk.subarray(at, at + PIECE_BYTES), { stream: true }));
    }
    yield pieces;
  }
  yield [decoder ? decoder.decode() : start.toString()];
}
