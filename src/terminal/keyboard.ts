import { openSync } from 'node:fs';
import { ReadStream } from 'node:tty';

/** Where keys come from: stdin or, when that is a pipe, the controlling terminal, if there is one. */
export function openKeyboard(): ReadStream | undefined {
  if (process.stdin.isTTY) return process.stdin;
  try {
    return new ReadStream(openSync(process.platform === 'win32' ? '\\\\.\\CONIN$' : '/dev/tty', 'r+'));
  } catch {
    return undefined;
  }
}
