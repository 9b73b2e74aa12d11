import { messageOf, UserError } from '../errors.js';
import type { Event } from '../protocol/event.js';
import { decodeLines } from './decode-lines.js';
import { withInherited } from './inherited.js';
import { fileBytes, readLines } from './read-lines.js';

export const CHUNK_BYTES = 300 * 1024;

/** The events of an exec stream or a rollout, in batches, closed by `inputEnded`. Takes a path, or bytes. */
export async function* readRun(
  input: string | AsyncIterable<Uint8Array>,
  name = typeof input === 'string' ? input : 'The input',
): AsyncGenerator<Event[]> {
  try {
    const bytes = typeof input === 'string' ? fileBytes(input, { highWaterMark: CHUNK_BYTES }) : input;
    yield* decodeLines(withInherited(readLines(bytes)), name);
  } catch (error) {
    throw unreadable(name, error);
  }
  yield [{ type: 'inputEnded' }];
}

export function unreadable(name: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  // Node words these as `ENOENT: no such file or directory, open 'path'`.
  return new UserError(`Cannot read ${name}: ${messageOf(error).replace(/^E[A-Z]+: ([^,]+),.*/s, '$1')}.`);
}
