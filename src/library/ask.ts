import type { AskOptions } from '../exec/ask.js';

/** Asks Codex a question in a read-only sandbox, which no option widens. Gives its last message, trimmed. */
export async function ask(prompt: string, options?: AskOptions): Promise<string> {
  // A host that only reads runs never loads what starts processes.
  return (await import('../exec/ask.js')).ask(prompt, options);
}
