import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { chooseServer, daemonSocket } from '../codex/choose-server.js';
import type { Connection } from '../codex/connection.js';
import type { Opened } from '../codex/replies.js';
import { threadIdIn } from '../run-files/rollouts.js';
import type { SessionRequest } from '../ui/session/start.js';
import { exitCodeOf } from './exit-code.js';
import { codexFlags, displayFlags, type Options } from './options.js';

const DAEMON_WAIT_MS = 50;

/** An interactive session, from Codex's start to the lines that are left in the shell. */
export async function runChat(request: SessionRequest): Promise<number> {
  // The board needs no server to list runs.
  if (request.start.kind === 'board') return show(undefined, request);
  // Codex is the slowest to start, so it starts first, and has its first requests while the screen's code loads.
  const server = chooseServer(request.flags);
  const connection = (await import('../codex/connection.js')).connect(server, request.flags);
  const start =
    request.start.kind === 'new' ? { ...request.start, ahead: firstThread(connection, request) } : request.start;
  // They may fail before the screen is up to await them.
  void Promise.allSettled([connection, start.kind === 'new' && start.ahead]);
  // The daemon answers at once, and can then work while the screen's code loads.
  if (server.kind === 'daemon') await Promise.race([connection.catch(() => {}), sleep(DAEMON_WAIT_MS)]);
  return show(connection, { ...request, start });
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

async function firstThread(connecting: Promise<Connection>, { flags }: SessionRequest): Promise<Opened | undefined> {
  const { requestFirstThread } = await import('../workspace/head-start.js');
  return requestFirstThread(await connecting, flags);
}

async function show(connection: Promise<Connection> | undefined, request: SessionRequest): Promise<number> {
  const ending = await (await import('../../components/screens.js')).sessionOnScreen(connection, request);
  return typeof ending === 'number' ? ending : exitCodeOf(ending);
}
