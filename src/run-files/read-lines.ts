import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createLineSplitter, parseRecord, TOO_LONG_NOTICE } from './json-lines.js';
import { decompress } from './zstd.js';

/** A line, or the reason why lines are missing here. */
export type RawLine = string | { readonly missing: string };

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
  // Its tables are large, and most sessions never read a file.
  const { DecodeStream } = await import('encoding-sniffer');
  const text = new DecodeStream({ transportLayerEncodingLabel: 'utf-8', maxBytes: 3 });
  // An error reaches the loop below through `text`.
  pipeline(inPieces(decompress(bytes)), text, () => {});
  const lines: RawLine[] = [];
  const splitter = createLineSplitter(
    (line) => lines.push(line),
    () => lines.push({ missing: TOO_LONG_NOTICE }),
  );
  let length = 0;
  let isAllZeros = true;
  for await (const chunk of text) {
    // A log that was cut under its writer starts with a hole, but `/dev/zero` has no end.
    length += chunk.length;
    isAllZeros &&= !/[^\0]/.test(chunk);
    if (isAllZeros && length > MAX_HOLE) throw new Error('it is binary data, not a Codex run');
    splitter.push(chunk);
    // A file that is being followed may never get its last LF.
    const rest = splitter.rest();
    if (chunk.endsWith('}') && rest.length <= MAX_EARLY_LINE && parseRecord(rest)) splitter.end();
    if (lines.length > 0) yield lines.splice(0);
  }
  splitter.end();
  if (lines.length > 0) yield lines;
}

async function* inPieces(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const chunk of bytes) {
    for (let start = 0; start < chunk.length; start += PIECE_BYTES) yield chunk.subarray(start, start + PIECE_BYTES);
  }
}
