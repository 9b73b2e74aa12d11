import { open } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod/mini';

/** Only this much of the file's end is read. */
const TAIL_BYTES = 4 * 1024 * 1024;

/** The prompts that Codex and codex-ink have saved, oldest first. A file that cannot be read holds none. */
export async function readPromptHistory(codexHome: string): Promise<string[]> {
  const entry = z.object({ text: z.string() });
  const tail = await readTail(historyPath(codexHome)).catch(() => '');
  return tail.split('\n').flatMap((line) => {
    try {
      return entry.parse(JSON.parse(line)).text || [];
    } catch {
      // The line that the tail starts in, or one that a crash cut short.
      return [];
    }
  });
}

/** Adds a prompt with one write, so that other sessions' lines cannot get into the middle of it. */
export async function appendPromptHistory(codexHome: string, sessionId: string, text: string): Promise<void> {
  const line = JSON.stringify({ session_id: sessionId, ts: Math.floor(Date.now() / 1000), text });
  const file = await open(historyPath(codexHome), 'a', 0o600);
  try {
    await file.chmod(0o600);
    await file.write(`${line}\n`);
  } finally {
    await file.close();
  }
}

async function readTail(name: string): Promise<string> {
  const file = await open(name);
  try {
    const { size } = await file.stat();
    const length = Math.min(size, TAIL_BYTES);
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, size - length);
    return buffer.toString('utf8', 0, bytesRead);
  } finally {
    await file.close();
  }
}

function historyPath(codexHome: string): string {
  return path.join(codexHome, 'history.jsonl');
}
