import { setTimeout as sleep } from 'node:timers/promises';
import type { Terminal, Wanted } from './terminal.js';

const READING_MS = 750;

/**
 * Waits for a dialog that opens unasked, and answers as a person would: one key at a time, once it has been read.
 * The product ignores keys that come sooner, and nothing on the screen tells when that time is over.
 */
export async function answer(terminal: Terminal, dialog: Wanted, ...keys: string[]): Promise<void> {
  await terminal.waitFor(dialog);
  for (const [index, key] of keys.entries()) {
    await sleep(index === 0 ? READING_MS : 200);
    terminal.press(key);
  }
}
