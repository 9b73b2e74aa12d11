import { PassThrough, type Readable, type Writable } from 'node:stream';
import { execa } from 'execa';
import { UserError } from '../errors.js';
import type { CodexFlags } from '../flags.js';
import { findProgram } from '../system/programs.js';

const STDERR_KEPT = 4000;

/** The ids of the Codex processes that we started and that still run. */
export const runningCodexes = new Set<number>();

export interface SpawnOptions {
  readonly cwd?: string;
  /** Laid over this process's environment. */
  readonly env?: NodeJS.ProcessEnv;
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
export function startCodex(program: string, args: readonly string[], options: SpawnOptions): CodexProcess {
  // On Windows, `detached` would open a console window.
  const detached = process.platform !== 'win32';
  const child = execa(findProgram(program) ?? missing(program), args, {
    ...options,
    detached,
    windowsHide: true,
    buffer: false,
    reject: false,
  });
  const { pid } = child;
  if (pid !== undefined) runningCodexes.add(pid);
  child.on('exit', () => runningCodexes.delete(pid ?? 0));
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-STDERR_KEPT);
  });
  const exited = child.then(({ exitCode, signal, code, originalMessage }): CodexExit => {
    if (child.pid === undefined || code === 'ENOENT') throw cannotStart(program, code, originalMessage);
    return { exitCode, signal };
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

function missing(program: string): never {
  throw cannotStart(program, 'ENOENT');
}

function cannotStart(program: string, code?: string, reason?: string): UserError {
  const cause = code === 'ENOENT' ? `Codex was not found (${program})` : `Codex could not be started (${reason})`;
  return new UserError(`${cause}. Install it with \`npm install -g @openai/codex\`, or name it with --codex PATH.`);
}
