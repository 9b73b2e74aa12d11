import { once } from 'node:events';
import { fstatSync } from 'node:fs';
import { addAbortSignal } from 'node:stream';
import { UserError } from '../errors.js';

const MAX_MB = 16;
const NOTICE_DELAY_MS = 1000;
const SOCKET_WAIT_MS = 200;

/** All of stdin, however long it takes. */
export async function readStdin(signal: AbortSignal): Promise<string> {
  const notice = setTimeout(
    tell,
    NOTICE_DELAY_MS,
    'Waiting for the end of stdin. To give no input, add `< /dev/null`.',
  );
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of addAbortSignal(signal, process.stdin)) {
      size += chunk.length;
      if (size > MAX_MB * 2 ** 20) throw new UserError(`The input on stdin is over ${MAX_MB} MB.`);
      chunks.push(chunk);
    }
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    clearTimeout(notice);
  }
  const bytes = Buffer.concat(chunks);
  // Windows PowerShell's `>` writes UTF-16.
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  return new TextDecoder(encoding).decode(bytes);
}

/**
 * Whether stdin has input to go with a prompt. A pipe or a file does. A socket is what Node gives every child, whether
 * or not it will write to it, so a socket counts only if its first byte comes at once.
 */
export async function hasPipedInput(): Promise<boolean> {
  const stats = fstatSync(0);
  if (!stats.isSocket()) return !stats.isCharacterDevice() && !stats.isDirectory();
  const isReadable = await once(process.stdin, 'readable', { signal: AbortSignal.timeout(SOCKET_WAIT_MS) }).then(
    () => true,
    () => false,
  );
  if (isReadable) return true;
  process.stdin.once('data', () => tell('Input came on stdin after the run had started, so Codex did not get it.'));
  process.stdin.resume();
  return false;
}

function tell(message: string): void {
  process.stderr.write(`codex-ink: ${message}\n`);
}
