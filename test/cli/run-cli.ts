import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { onTestFinished } from 'vitest';
import { CLI, PROJECT } from '../support/paths.js';
import { killTree } from '../support/processes.js';
import { scratchFolder } from '../system/scratch.js';

export interface Place {
  readonly cwd?: string;
  readonly env?: Readonly<Record<string, string>>;
}

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface RunningCli {
  readonly pid: number;
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** Filled in as it runs. */
  readonly seen: Outcome;
  readonly ended: Promise<Outcome>;
}

/** The built CLI with pipes for its stdio. Its stdin stays open. */
export function startCli(args: readonly string[], { cwd, env }: Place = {}): RunningCli {
  const base = { PATH: path.dirname(process.execPath), CODEX_HOME: path.join(PROJECT, '.build/no-home') };
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...base, ...env } });
  const { pid = 0, stdin, stdout } = child;
  const seen: Outcome = { code: null, stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const)
    child[name].setEncoding('utf8').on('data', (text) => (seen[name] += text));
  onTestFinished(() => void (child.exitCode === null && child.signalCode === null && killTree(pid)));
  return { pid, stdin, stdout, seen, ended: once(child, 'close').then(([code]) => Object.assign(seen, { code })) };
}

export function runCli(args: readonly string[], options: Place & { readonly input?: string } = {}): Promise<Outcome> {
  const cli = startCli(args, options);
  cli.stdin.end(options.input);
  return cli.ended;
}

/** A stand-in for Codex, for what the real one cannot be made to do. `script` is for `sh`. */
export function fakeCodex(script: string): string {
  return path.join(scratchFolder({ codex: script }), 'codex');
}

/** The part of a stand-in's script that prints `text`. */
export function printing(text: string): string {
  return `cat <<'END'\n${text.trimEnd()}\nEND\n`;
}
