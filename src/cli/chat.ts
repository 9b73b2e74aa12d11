import { existsSync } from 'node:fs';
import path from 'node:path';
import { chooseServer, daemonSocket } from '../codex/choose-server.js';
import type { Connection } from '../codex/connection.js';
import type { SessionRequest } from '../ui/session/start.js';
import { exitCodeOf } from './exit-code.js';
import { codexFlags, displayFlags, type Options } from './options.js';

/** An interactive session, from Codex's start to the lines that are left in the shell. */
export async function runChat(request: SessionRequest): Promise<number> {
  // Codex is the slowest to start, so it starts first, and has its first requests while the screen's code loads.
  const server = chooseServer(request.flags);
  const connection = (await import('../codex/connection.js')).connect(server, request.flags);
  // It may fail before the screen is up to await it.
  connection.catch(() => {});
  return show(connection, request);
}

/** Watches a rollout's thread on the daemon, which has its deltas and approvals. Nothing if it does not run there. */
export async function watchOnDaemon(rollout: string, options: Options): Promise<number | undefined> {
  const flags = codexFlags(options);
  const threadId = /^rollout-.{19}-([\da-f-]{36})/.exec(path.basename(rollout))?.[1];
  if (threadId === undefined || !existsSync(daemonSocket())) return undefined;
  const connection = await (await import('../codex/connection.js')).connectDaemon(flags).catch(() => undefined);
  if (!(await connection?.client.list('thread/loaded/list', {}))?.includes(threadId))
    return void connection?.client.close();
  const start = { kind: 'watch', threadId } as const;
  return connection && show(Promise.resolve(connection), { start, flags, display: displayFlags(options) });
}

async function show(connection: Promise<Connection>, request: SessionRequest): Promise<number> {
  const ending = await (await import('../../components/screens.js')).sessionOnScreen(connection, request);
  return typeof ending === 'number' ? ending : exitCodeOf(ending);
}
