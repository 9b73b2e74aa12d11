import { existsSync } from 'node:fs';
import path from 'node:path';
import type { CodexFlags } from '../flags.js';
import { type PrivateServer, startPrivateServer } from '../processes/private-server.js';
import { codexHome } from '../run-files/rollouts.js';

/** Where a session's threads will run. A private server is already starting. */
export type ServerChoice =
  | { readonly kind: 'private'; readonly process: PrivateServer }
  | { readonly kind: 'daemon' }
  | { readonly kind: 'remote'; readonly address: string };

/** Codex is the slowest thing to start, so this loads little and waits for nothing. */
export function chooseServer(flags: CodexFlags): ServerChoice {
  if (flags.remote !== undefined) return { kind: 'remote', address: flags.remote };
  if (flagAgainstDaemon(flags) === undefined && existsSync(daemonSocket())) return { kind: 'daemon' };
  return privateServer(flags);
}

export function privateServer(flags: CodexFlags): Extract<ServerChoice, { kind: 'private' }> {
  return { kind: 'private', process: startPrivateServer(flags, flags.cwd ?? process.cwd()) };
}

export function daemonSocket(): string {
  return path.join(codexHome(), 'app-server-control', 'app-server-control.sock');
}

/** The first flag that only a server of our own can honour. */
export function flagAgainstDaemon(flags: CodexFlags): string | undefined {
  const given = {
    '--no-daemon': flags.noDaemon,
    '--codex': flags.codex !== 'codex',
    '-c': flags.config.length > 0,
    '--enable': flags.enable.length > 0,
    '--disable': flags.disable.length > 0,
    '--profile': flags.profile !== undefined,
    '--dangerously-bypass-hook-trust': flags.bypassHookTrust,
  };
  return Object.entries(given).find(([, isGiven]) => isGiven)?.[0];
}
