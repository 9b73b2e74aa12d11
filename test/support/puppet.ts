import net from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished } from 'vitest';
import { CLI } from './paths.js';
import { openTerminal, openWorld, type SessionOptions } from './session.js';
import type { Terminal } from './terminal.js';
import { writeFiles } from './world.js';

export interface Received {
  readonly id?: unknown;
  readonly method?: string;
  readonly params?: Record<string, unknown>;
  readonly result?: unknown;
  readonly error?: unknown;
}

/** An app-server whose every message the test writes, for the faults that real Codex cannot be made to have. */
export interface Puppet {
  readonly terminal: Terminal;
  /** By method. A method that is not here is never answered. */
  readonly replies: Map<string, { result: unknown } | { error: unknown }>;
  readonly received: Received[];
  write(text: string): void;
  notify(method: string, params: object, id?: unknown): void;
  /** Submits a prompt, and starts the turn `turn` for it. */
  startTurn(): Promise<void>;
}

export async function openPuppet({
  env,
  ...size
}: Pick<SessionOptions, 'cols' | 'rows' | 'env'> = {}): Promise<Puppet> {
  const world = await openWorld({ env });
  const times = { createdAt: 0, updatedAt: 0 };
  const facts = { preview: '', cliVersion: '0.177.4', ephemeral: false, status: { type: 'idle' }, source: 'cli' };
  const thread = { id: 'thread', cwd: world.cwd, ...times, ...facts };
  const results = {
    initialize: { codexHome: world.codexHome, userAgent: 'codex-ink/0.177.4' },
    'config/read': { config: { projects: { [world.cwd]: { trust_level: 'trusted' } } } },
    'account/read': { requiresOpenaiAuth: false },
    'thread/start': {
      thread,
      model: 'gpt-5.5',
      cwd: world.cwd,
      approvalPolicy: 'on-request',
      sandbox: { type: 'readOnly' },
    },
    'thread/read': { thread },
    'thread/loaded/list': { data: [] },
    'thread/backgroundTerminals/list': { data: [] },
    'hooks/list': { data: [] },
    'skills/list': { data: [] },
    'turn/start': {},
  };
  const replies: Puppet['replies'] = new Map(Object.entries(results).map(([method, result]) => [method, { result }]));
  const received: Received[] = [];
  let link: net.Socket | undefined;
  const write = (text: string): void => void link?.write(text);
  const server = net.createServer((socket) => {
    link = socket;
    createInterface({ input: socket })
      .on('error', () => {})
      .on('line', (line) => {
        const message: Received = JSON.parse(line);
        const reply = replies.get(message.method ?? '');
        received.push(message);
        if (reply) write(`${JSON.stringify({ id: message.id, ...reply })}\n`);
      });
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => void server.close());
  const { port } = server.address() as net.AddressInfo;
  const relay = `process.stdin.pipe(require('node:net').connect(${port}, '127.0.0.1')).pipe(process.stdout)`;
  writeFiles(world.root, { 'bin/puppet.cjs': `#!/usr/bin/env node\n${relay}\n` }, 0o755);
  const argv = [process.execPath, CLI, '--codex', path.join(world.root, 'bin/puppet.cjs')];
  const terminal = openTerminal(argv, { ...world, ...size });
  await terminal.waitFor('gpt-5.5');
  const notify: Puppet['notify'] = (method, params, id) =>
    write(`${JSON.stringify({ id, method, params: { threadId: 'thread', ...params } })}\n`);
  const startTurn = async (): Promise<void> => {
    terminal.submit('Go');
    await expect.poll(() => received.some(({ method }) => method === 'turn/start')).toBe(true);
    notify('turn/started', { turn: { id: 'turn' } });
  };
  return { terminal, replies, received, write, notify, startTurn };
}
