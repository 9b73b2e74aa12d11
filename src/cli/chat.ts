import type { ChatRequest } from '../chat/session.js';
import { UserError } from '../errors.js';
import { startPrivateServer } from '../processes/private-server.js';

/** An interactive session, from Codex's start to the lines that are left in the shell. */
export async function runChat(request: ChatRequest): Promise<number> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new UserError('A session needs a terminal. In a script, use `codex-ink exec` or `codex-ink ask`.');
  }
  // Codex is the slowest to start, so it starts first, and has its first requests while the screen's code loads.
  const cwd = request.flags.cwd ?? process.cwd();
  const codex = startPrivateServer(request.flags, cwd);
  const connection = (await import('../chat/server/setup.js')).connect(codex, request.flags, cwd);
  return (await import('../../components/screens.js')).chatOnScreen(connection, request);
}
