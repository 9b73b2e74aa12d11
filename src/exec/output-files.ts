import { accessSync, appendFileSync, closeSync, constants, openSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { messageOf, UserError } from '../errors.js';

/** Refuses a file that could not be written, before a run is paid for. The file is not touched. */
export function checkWritable(flag: string, file: string): void {
  writing(flag, 2, () => {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats?.isDirectory()) throw new Error(`${file} is a folder`);
    accessSync(stats ? file : path.dirname(file), constants.W_OK);
  });
}

/** Passes `bytes` on, and keeps them in a file. What the file held is replaced only once there is a first byte. */
export async function* saveTo(file: string, bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let descriptor: number | undefined;
  try {
    for await (const chunk of bytes) {
      writing('--save', 2, () => {
        descriptor ??= openSync(file, 'w');
        appendFileSync(descriptor, chunk);
      });
      yield chunk;
    }
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Codex 0.141.0 exits with 0 when its own `-o` fails, so the answer is written here. */
export function writeAnswer(file: string, answer: string): void {
  writing('--output-last-message', 1, () => writeFileSync(file, answer));
}

function writing(flag: string, exitCode: number, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw new UserError(`${flag} failed: ${messageOf(error)}`, exitCode);
  }
}
