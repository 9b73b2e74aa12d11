import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { textInput } from './app-server.js';
import { CODEX } from './paths.js';
import { killTree } from './processes.js';
import type { World } from './world.js';

/** Codex's shared server in one world. It runs in the foreground, so it installs no copy of itself and no updater. */
export interface SharedServer {
  readonly pid: number;
  /** For `--remote`. */
  readonly address: string;
  /** Another client. It never answers the server's requests unless told to. */
  connect(): Promise<OtherClient>;
  close(): Promise<void>;
}

export interface OtherClient {
  readonly seen: readonly { readonly id?: number; readonly method: string; readonly params?: unknown }[];
  // biome-ignore lint/suspicious/noExplicitAny: tests look into replies freely.
  request(method: string, params?: object): Promise<any>;
  send(message: object): void;
  /** Starts a thread and a turn in it, and gives the thread's id. */
  begin(text: string, params?: object): Promise<string>;
}

/** On the daemon's socket or, with a `token`, on a loopback port that wants it. */
export async function startSharedServer(world: World, token?: string): Promise<SharedServer> {
  const link = path.join(world.codexHome, 'app-server-control/app-server-control.sock');
  const port = token === undefined ? undefined : await freePort();
  const address = port === undefined ? 'unix://' : `ws://127.0.0.1:${port}`;
  const tokenFile = path.join(world.root, 'token');
  if (token !== undefined) fs.writeFileSync(tokenFile, token);
  const auth = token === undefined ? [] : ['--ws-auth', 'capability-token', '--ws-token-file', tokenFile];
  const options = { cwd: port === undefined ? world.root : world.cwd, env: world.env, stdio: 'ignore' } as const;
  const child = spawn(CODEX, ['app-server', '--listen', address, ...auth], options);
  const exited = once(child, 'exit');
  const open = async (): Promise<WebSocket> => {
    const socket =
      port === undefined
        ? new WebSocket('ws://localhost/', { perMessageDeflate: false, createConnection: () => net.connect(link) })
        : new WebSocket(address, { headers: { Authorization: `Bearer ${token}` } });
    await once(socket, 'open');
    return socket.on('error', () => {});
  };
  const answers = (): Promise<boolean> =>
    open().then(
      (socket) => socket.close() ?? true,
      () => false,
    );
  while (!(await answers())) {
    if (child.exitCode !== null) throw new Error('The shared server did not start.');
    await sleep(10);
  }
  const socketFile = port === undefined ? fs.realpathSync(link) : undefined;
  return {
    pid: child.pid ?? Number.NaN,
    address,
    connect: async () => greet(await open(), world.cwd),
    async close() {
      if (child.exitCode === null && child.signalCode === null && child.pid) killTree(child.pid);
      await exited;
      if (socketFile) fs.rmSync(socketFile, { force: true });
    },
  };
}

async function greet(socket: WebSocket, cwd: string): Promise<OtherClient> {
  const waiting: ((reply: { result?: unknown; error?: { message: string } }) => void)[] = [];
  const seen: OtherClient['seen'][number][] = [];
  const client: OtherClient = {
    seen,
    send: (message) => socket.send(JSON.stringify(message)),
    request: (method, params = {}) =>
      new Promise((resolve, reject) => {
        const id = waiting.push(({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result)));
        client.send({ id, method, params });
      }),
    async begin(text, params) {
      const { thread } = await client.request('thread/start', { cwd, ...params });
      await client.request('turn/start', { threadId: thread.id, input: textInput(text) });
      return thread.id;
    },
  };
  socket.on('message', (data) => {
    const message = JSON.parse(String(data));
    if (message.method) seen.push(message);
    else waiting[message.id - 1]?.(message);
  });
  const clientInfo = { name: 'other-client', version: '1.0.0' };
  await client.request('initialize', { clientInfo, capabilities: { experimentalApi: true } });
  client.send({ method: 'initialized' });
  return client;
}

async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), 'close');
  return port;
}
