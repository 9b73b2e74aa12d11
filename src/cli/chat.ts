import type { Start } from '../chat/session.js';
import { startServer } from '../chat/setup.js';
import { UserError } from '../errors.js';
import type { CodexFlags, DisplayFlags } from '../flags.js';

export interface ChatRequest {
  readonly start: Start;
  readonly prompt?: string;
  readonly flags: CodexFlags;
  readonly display: DisplayFlags;
}

/** An interactive session, from Codex's start to the lines that are left in the shell. */
export async function runChat({ start, prompt, flags, display }: ChatRequest): Promise<number> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new UserError('A session needs a terminal. In a script, use `codex-ink exec` or `codex-ink ask`.');
  }
  // Codex starts up while the screen's code loads.
  const { server, setup } = startServer(flags, flags.cwd ?? process.cwd());
  const { chatOnScreen } = await import('../../components/screens.js');
  return chatOnScreen({ server, setup, start, prompt, flags, display });
}
