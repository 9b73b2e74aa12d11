import { messageOf } from '../errors.js';
import { copyText } from '../system/clipboard.js';
import type { Terminal } from '../terminal/terminal.js';

/** Resolves with what to tell the user, and whether it worked. */
export async function copyToClipboard(
  terminal: Pick<Terminal, 'write'>,
  what: string,
  text: string,
): Promise<{ isCopied: boolean; message: string }> {
  try {
    await copyText(text, { env: process.env, writeToTerminal: (bytes) => terminal.write(bytes) });
    return { isCopied: true, message: `Copied ${what} to clipboard` };
  } catch (error) {
    return { isCopied: false, message: `Copy failed: ${messageOf(error)}` };
  }
}
