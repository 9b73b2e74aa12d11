import { existsSync } from 'node:fs';
import { chooseServer, daemonSocket } from '../codex/choose-server.js';
import type { Connection } from '../codex/connection.js';
import { threadIdIn } from '../run-files/rollouts.js';
import type { SessionRequest } from '../ui/session/start.js';
import { exitCodeOf } from './exit-code.js';
import { codexFlags, displayFlags, type Options } from './options.js';

/** An interactive session, from Codex's start to the lines that are left in the shell. */
export async function runChat(request: SessionRequest): Promise<number> {
  // The board needs no server to list runs.
  if (request.start.kind === 'board') return show(undefined, request);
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
  const threadId = threadIdIn(rollout);
  if (threadId === undefined || !existsSync(daemonSocket())) return undefined;
  const connection = await (await import('../codex/connection.js')).connectDaemon(flags).catch(() => undefined);
  if (!(await connection?.client.list('thread/loaded/list', {}))?.includes(threadId))
    return void connection?.client.close();
  const start = { kind: 'watch', threadId } as const;
  return connection && show(Promise.resolve(connection), { start, flags, display: displayFlags(options) });
}

async function show(connection: Promise<Connection> | undefined, request: SessionRequest): Promise<number> {
  const ending = await (await import('../../components/screens.js')).sessionOnScreen(connection, request);
  return typeof ending === 'number' ? ending : exitCodeOf(ending);
}
