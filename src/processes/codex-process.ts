import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { PassThrough, type Readable, type Writable } from 'node:stream';
import spawn from 'cross-spawn';
import { UserError } from '../errors.js';
import type { CodexFlags } from '../flags.js';
import { withSafePath } from '../system/programs.js';
import { findCodex } from './find-codex.js';

const STDERR_KEPT = 4000;

/** The ids of the Codex processes that we started and that still run. */
export const runningCodexes = new Set<number>();

export interface SpawnOptions {
  readonly cwd?: string;
}

export interface CodexExit {
  readonly exitCode?: number;
  readonly signal?: string;
}

export interface CodexProcess {
  readonly pid?: number;
  readonly stdin: Writable;
  /** Keeps what Codex wrote until it is read. */
  readonly stdout: Readable;
  /** Rejects, with a `UserError`, only if Codex could not be started. */
  readonly exited: Promise<CodexExit>;
  /** The end of what it has written to stderr. */
  stderrTail(): string;
}

export function spawnCodex(program: string, args: readonly string[], options: SpawnOptions = {}): CodexProcess {
  const codex = startCodex(program, args, options);
  // Node discards the output of a process that ends before anyone has begun to read it.
  const stdout = codex.stdout.pipe(new PassThrough());
  codex.exited.finally(() => stdout.writableEnded || stdout.end()).catch(() => {});
  return { ...codex, stdout };
}

/** Starts Codex out of our process group, so that the terminal's signals reach only us. Throws if there is none. */
export function startCodex(name: string, args: readonly string[], options: SpawnOptions): CodexProcess {
  const program = findCodex(name);
  if (program === undefined) throw cannotStart(`Codex was not found (${name})`);
  const child = spawn(program, args, {
    cwd: options.cwd,
    // A batch file would otherwise look for the programs that it names in the working folder first.
    env: /\.(?:cmd|bat)$/i.test(program) ? withSafePath(process.env) : undefined,
    // On Windows, this would open a console window.
    detached: process.platform !== 'win32',
    windowsHide: true,
  }) as ChildProcessWithoutNullStreams;
  const { pid } = child;
  if (pid !== undefined) runningCodexes.add(pid);
  child.on('exit', () => runningCodexes.delete(pid ?? 0));
  // A write to a Codex that has ended fails, and its exit says so better.
  child.stdin.on('error', () => {});
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-STDERR_KEPT);
  });
  const exited = new Promise<CodexExit>((resolve, reject) => {
    child.on('error', (error) => reject(cannotStart(`Codex could not be started (${error.message})`)));
    child.on('close', (exitCode, signal) => resolve({ exitCode: exitCode ?? undefined, signal: signal ?? undefined }));
  });
  // A caller may read all of stdout before it looks at this.
  exited.catch(() => {});
  return { pid: child.pid, stdin: child.stdin, stdout: child.stdout, exited, stderrTail: () => stderr.trim() };
}

/** What Codex prints for `--version` or `--help`; empty if it refuses. */
export async function codexOutput(program: string, args: readonly string[], options?: SpawnOptions): Promise<string> {
  const codex = spawnCodex(program, args, options);
  codex.stdin.end();
  const chunks: string[] = await codex.stdout.setEncoding('utf8').toArray();
  return (await codex.exited).exitCode === 0 ? chunks.join('').trim() : '';
}

/** The arguments that change Codex's configuration, which all of its commands take. */
export function configArguments({ config, enable, disable, strictConfig }: CodexFlags): string[] {
  const features = [...flagged('--enable', ...enable), ...flagged('--disable', ...disable)];
  return [...flagged('-c', ...config), ...features, ...(strictConfig ? ['--strict-config'] : [])];
}

/** `[flag, value]` for each value that there is. */
export function flagged(flag: string, ...values: readonly (string | undefined)[]): string[] {
  return values.flatMap((value) => (value === undefined ? [] : [flag, value]));
}

function cannotStart(cause: string): UserError {
  return new UserError(`${cause}. Install it with \`npm install -g @openai/codex\`, or name it with --codex PATH.`);
}
