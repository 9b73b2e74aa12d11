import { openSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { ReadStream } from 'node:tty';

/** Everything that a `Terminal` reads and writes. */
export interface TerminalStreams {
  readonly output: NodeJS.WritableStream & {
    readonly isTTY?: boolean;
    readonly columns?: number;
    readonly rows?: number;
  };
  readonly keyboard: (Readable & { setRawMode(on: boolean): Readable }) | undefined;
  readonly env: NodeJS.ProcessEnv;
}

export function processStreams(): TerminalStreams {
  return { output: process.stdout, keyboard: openKeyboard(), env: process.env };
}

/** Where keys come from: stdin or, when that is a pipe, the controlling terminal, if there is one. */
function openKeyboard(): ReadStream | undefined {
  if (process.stdin.isTTY) return process.stdin;
  try {
    return new ReadStream(openSync(process.platform === 'win32' ? '\\\\.\\CONIN$' : '/dev/tty', 'r+'));
  } catch {
    return undefined;
  }
}
