import { type FileHandle, open, truncate } from 'node:fs/promises';
import path from 'node:path';
import { isObject, parseJson } from '../protocol/fields.js';
import { openLocked } from './file-lock.js';

/** The `[history]` table of Codex's configuration. */
export interface HistorySettings {
  readonly persistence?: unknown;
  readonly max_bytes?: unknown;
}

const LF = 0x0a;
const BLOCK_BYTES = 4 * 2 ** 20;
/** Long pastes can fill a block, so reading goes back until it has this many prompts, or that many bytes. */
const ENOUGH_PROMPTS = 1000;
const MAX_READ_BYTES = 64 * 2 ** 20;
/** As Codex does, so that the next prompt need not rewrite the file again. */
const SHARE_KEPT = 0.8;

let lastAppend: Promise<unknown> = Promise.resolve();

/** The prompts that Codex and codex-ink have saved, oldest first. A file that cannot be read holds none. */
export async function readPromptHistory(codexHome: string): Promise<string[]> {
  const lines = await readLastLines(historyPath(codexHome)).catch(() => []);
  // The first line may have been read from its middle, and a crash may have cut another short.
  return lines
    .map(parseJson)
    .flatMap((entry) => (isObject(entry) && typeof entry.text === 'string' && entry.text) || []);
}

/** Adds a prompt as Codex would: under its lock, within `max_bytes`, and not at all if `persistence` is `none`. */
export async function appendPromptHistory(
  codexHome: string,
  sessionId: string,
  text: string,
  settings: HistorySettings = {},
): Promise<void> {
  if (settings.persistence === 'none') return;
  const line = JSON.stringify({ session_id: sessionId, ts: Math.floor(Date.now() / 1000), text });
  // Waiting for the lock must not change the order of our own prompts.
  const appended = lastAppend.then(() => append(historyPath(codexHome), `${line}\n`, Number(settings.max_bytes)));
  lastAppend = appended.catch(() => {});
  await appended;
}

async function append(name: string, line: string, maxBytes: number): Promise<void> {
  const { file, isContended } = await openLocked(name);
  try {
    await file.chmod(0o600);
    // With one write, other sessions' lines cannot get into the middle of it, even without the lock.
    await file.write(line);
    const { size } = await file.stat();
    if (isContended || !(maxBytes > 0 && size > maxBytes)) return;
    const keep = Math.max(Math.floor(maxBytes * SHARE_KEPT), Buffer.byteLength(line));
    if (keep >= size) return;
    const tail = await readRange(file, size - keep - 1, size);
    // The lock is on this very file, so it is rewritten in place. Windows cannot shorten a file opened to append.
    await truncate(name);
    await file.write(tail.subarray(tail.indexOf(LF) + 1));
  } finally {
    await file.close();
  }
}

async function readLastLines(name: string): Promise<string[]> {
  const file = await open(name);
  try {
    const { size } = await file.stat();
    for (let length = BLOCK_BYTES; ; length *= 4) {
      const lines = (await readRange(file, Math.max(0, size - length), size)).toString().split('\n');
      if (lines.length > ENOUGH_PROMPTS || length >= Math.min(size, MAX_READ_BYTES)) return lines;
    }
  } finally {
    await file.close();
  }
}

async function readRange(file: FileHandle, start: number, end: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(end - start), 0, end - start, start);
  return buffer.subarray(0, bytesRead);
}

function historyPath(codexHome: string): string {
  return path.join(codexHome, 'history.jsonl');
}
