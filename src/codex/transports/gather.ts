import type { Readable } from 'node:stream';

const GATHER_MS = 45;
// More than this in one wait is a flood, and waiting would hold Codex up.
const FLOOD_CHARACTERS = 16 * 1024;
const FLOOD_LASTS_MS = 500;

/**
 * Waking for each of hundreds of deltas a second costs more than drawing them. So while `isTrickling`,
 * the stream is left to gather in the pipe for a little less than a frame between reads.
 */
export function readInBatches(stream: Readable, read: (text: string) => void, isTrickling: () => boolean): void {
  let gathered = 0;
  let floodedAt = 0;

  function rest(): void {
    if (gathered > FLOOD_CHARACTERS) floodedAt = Date.now();
    gathered = 0;
    if (!isTrickling() || Date.now() - floodedAt < FLOOD_LASTS_MS) return;
    stream.pause();
    setTimeout(() => stream.resume(), GATHER_MS);
  }

  stream.setEncoding('utf8').on('data', (text: string) => {
    // By then the pipe has been emptied.
    if (gathered === 0) setImmediate(rest);
    gathered += text.length;
    read(text);
  });
  stream.resume();
}
