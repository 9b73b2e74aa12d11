import { messageOf, UserError } from '../errors.js';
import type { CodexFlags } from '../flags.js';
import { codexOutput } from '../processes/codex-process.js';
import type { PrivateServer } from '../processes/private-server.js';
import { daemonSocket, flagAgainstDaemon, privateServer, type ServerChoice } from './choose-server.js';
import { CodexClient } from './client.js';
import { tableIn } from './config.js';
import { canBeShared } from './releases.js';
import { remoteAddress, withoutSecrets } from './remote-address.js';
import { introduce, type Setup } from './setup.js';
import { stdioTransport } from './transports/stdio.js';
import type { Transport } from './transports/transport.js';
import type { SocketAddress } from './transports/websocket.js';

/** A server that has been greeted. */
export interface Connection {
  readonly server: ServerChoice;
  readonly client: CodexClient;
  readonly setup: Setup;
  /** Why the daemon is not in use, though it was meant to be. */
  readonly warning?: string;
}

const PROBE_TIMEOUT_MS = 1000;

/** Follows Codex's rule: join the daemon if it runs, start it if the configuration says so, or else stay private. */
export async function connect(server: ServerChoice, flags: CodexFlags): Promise<Connection> {
  if (server.kind === 'remote') return connectRemote(server.address, flags);
  if (server.kind === 'daemon') {
    // A daemon that was killed leaves its socket behind.
    return (await connectDaemon(flags).catch(() => undefined)) ?? connect(privateServer(flags), flags);
  }
  const own = await greet(server, stdioTransport(server.process), flags);
  // Only Codex knows all the layers of its configuration, so the private server is the one to ask.
  return flagAgainstDaemon(flags) === undefined && (await startsDaemon(own)) ? moveToDaemon(own, flags) : own;
}

export async function connectDaemon(flags: CodexFlags): Promise<Connection> {
  const connection = await connectSocket({ kind: 'daemon' }, { path: daemonSocket() }, flags);
  if (canBeShared(connection.setup.codexVersion)) return connection;
  connection.client.close();
  throw new Error(`Codex ${connection.setup.codexVersion} cannot be shared.`);
}

async function connectRemote(address: string, flags: CodexFlags): Promise<Connection> {
  const ignored = flagAgainstDaemon(flags);
  if (ignored) throw new UserError(`${ignored} cannot be used with --remote: that server is already running.`);
  const socket = remoteAddress(address, flags.remoteAuthTokenEnv);
  const shown = withoutSecrets(address);
  return connectSocket({ kind: 'remote', address: shown }, socket, flags).catch((error: unknown) => {
    const reason = messageOf(error);
    const hint = reason.endsWith(': 401') ? ' It wants a token, or another one: see --remote-auth-token-env.' : '';
    throw new UserError(`Could not connect to ${shown}: ${reason}.${hint}`);
  });
}

async function connectSocket(server: ServerChoice, address: SocketAddress, flags: CodexFlags): Promise<Connection> {
  const { openWebSocket } = await import('./transports/websocket.js');
  return greet(server, await openWebSocket(address), flags);
}

/** A private server takes seconds to go, so we wait only to learn that it still listens. One that does not is killed. */
export async function disconnect({ server, client }: Connection): Promise<void> {
  client.listen(undefined);
  if (server.kind === 'private' && client.isOpen) {
    await client.request('thread/loaded/list', {}, PROBE_TIMEOUT_MS).catch(() => server.process.kill());
  }
  client.close();
}

export function processOf(server: ServerChoice): PrivateServer | undefined {
  return server.kind === 'private' ? server.process : undefined;
}

async function greet(server: ServerChoice, transport: Transport, flags: CodexFlags): Promise<Connection> {
  const log = process.env.CODEX_INK_LOG;
  const client = new CodexClient(log ? (await import('./transports/logged.js')).withLog(transport, log) : transport);
  const cwd = flags.cwd ?? (server.kind === 'remote' ? undefined : process.cwd());
  try {
    return { server, client, setup: await introduce(client, flags, cwd) };
  } catch (error) {
    client.close();
    throw error instanceof UserError ? error : new UserError(messageOf(error));
  }
}

async function startsDaemon({ client, setup }: Connection): Promise<boolean> {
  if (!canBeShared(setup.codexVersion) || tableIn(setup.config, 'features').daemon_auto_start === false) return false;
  const features = await client.list('experimentalFeature/list', {}).catch(() => []);
  return features.some(({ name, enabled }) => name === 'daemon_auto_start' && enabled);
}

async function moveToDaemon(own: Connection, flags: CodexFlags): Promise<Connection> {
  try {
    await codexOutput(flags.codex, ['app-server', 'daemon', 'start']);
    const shared = await connectDaemon(flags);
    own.client.close();
    return shared;
  } catch {
    const warning = "Codex's shared server did not start, so work stops when this session ends. To see why, run";
    return { ...own, warning: `${warning} \`codex app-server daemon start\`.` };
  }
}
