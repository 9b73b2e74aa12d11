import { existsSync } from 'node:fs';
import { UserError } from '../errors.js';
import { type CodexExit, type CodexProcess, flagged, spawnCodex } from '../processes/codex-process.js';
import { killWithUs } from '../processes/kill-with-us.js';
import { stopProcess } from '../processes/stop-process.js';
import { codexHome, threadIdOf } from '../run-files/rollouts.js';

// Linux takes no argument of 128 KB. Windows runs npm's Codex through cmd.exe, which mangles many a shorter one.
const MAX_ARGUMENT_BYTES = process.platform === 'win32' ? 0 : 100_000;

/** One turn of `codex exec`, whatever its permissions. */
export interface TurnOptions {
  /** The program to run. The default is `codex` on `PATH`. */
  readonly codex?: string;
  readonly model?: string;
  readonly effort?: string;
  readonly cwd?: string;
  readonly images?: readonly string[];
  /** Text for the prompt to work on, such as a diff. It is appended as a `<stdin>` block, as Codex does. */
  readonly input?: string;
  /** The id or name of a thread to continue. */
  readonly resume?: string;
  /** Continue the newest thread in the folder. */
  readonly last?: boolean;
  readonly skipGitRepoCheck?: boolean;
  readonly ephemeral?: boolean;
  /** Use a model on this machine. */
  readonly oss?: boolean;
  /** With `oss`: `ollama` or `lmstudio`. */
  readonly localProvider?: string;
  readonly ignoreUserConfig?: boolean;
  /** The path of a JSON Schema for the answer. */
  readonly outputSchema?: string;
}

/** How the thread that `resume` or `last` names is taken up. */
interface ThreadChoice {
  readonly forks?: boolean;
  /** Look for it in every folder. */
  readonly all?: boolean;
}

export interface ExecProcess extends CodexProcess {
  /** Ends Codex and its commands, unless it has ended by itself. */
  stop(): Promise<void>;
}

/** Starts `codex`, with `lead` as its first arguments: `exec` and what decides its permissions. */
export function startExec(lead: readonly string[], prompt: string, options: TurnOptions & ThreadChoice): ExecProcess {
  // Spawning would report this as a missing Codex.
  if (options.cwd && !existsSync(options.cwd)) throw new UserError(`No such folder: ${options.cwd}`);
  // Codex would append it too, but not when it resumes a thread.
  const block = options.input?.trim() ? `\n\n<stdin>\n${options.input.replace(/\n$/, '')}\n</stdin>` : '';
  const byStdin =
    block !== '' || prompt === '-' || prompt.includes('\0') || Buffer.byteLength(prompt) > MAX_ARGUMENT_BYTES;
  // Without `--`, a prompt could be taken for a flag or a subcommand.
  const args = [...lead, '--json', ...turnArguments(options), '--', byStdin ? '-' : prompt];
  const codex = spawnCodex(options.codex ?? 'codex', args, { cwd: options.cwd });
  // Codex waits for the end of its stdin, even when it has a prompt.
  codex.stdin.end(byStdin ? prompt + block : undefined);

  let stopped: Promise<void> | undefined;
  const callOff = codex.pid === undefined ? undefined : killWithUs(codex.pid);
  const forget = (): void => {
    stopped ??= Promise.resolve();
    callOff?.();
  };
  codex.exited.then(forget, forget);
  return { ...codex, stop: () => (stopped ??= stopProcess(codex)) };
}

/** Says how Codex ended, and what it gave as the reason. */
export function describeExit({ exitCode, signal: name }: CodexExit, stderr: string): string {
  const lines = stderr.split(/\r?\n/).filter((line) => line.trim() && !/^(Reading .* from stdin|WARNING: )/.test(line));
  const how = name ? `was killed by ${name}` : `exited with code ${exitCode}`;
  return lines.length === 0 ? `Codex ${how}.` : `Codex ${how}: ${lines.slice(-5).join('\n')}`;
}

function turnArguments(options: TurnOptions & ThreadChoice): string[] {
  const { model, effort, outputSchema, resume, last, images = [] } = options;
  const flagLike = [model, outputSchema, options.localProvider].find((value) => value?.startsWith('-'));
  if (flagLike) throw new UserError(`Codex would take ${flagLike} for a flag.`);
  return [
    ...flagged('-m', model),
    ...flagged('-c', effort && `model_reasoning_effort=${effort}`),
    ...flagged('--output-schema', outputSchema),
    ...(options.skipGitRepoCheck ? ['--skip-git-repo-check'] : []),
    ...(options.ephemeral ? ['--ephemeral'] : []),
    ...(options.oss ? ['--oss'] : []),
    ...flagged('--local-provider', options.localProvider),
    ...(options.ignoreUserConfig ? ['--ignore-user-config'] : []),
    ...(resume === undefined ? [] : [options.forks ? 'fork' : 'resume', knownThread(resume)]),
    ...(last && resume === undefined ? ['resume', '--last', ...(options.all ? ['--all'] : [])] : []),
    // Written apart, the flag would take the prompt for one more image.
    ...images.map((image) => `--image=${image}`),
  ];
}

/** Given a name that it does not know, Codex would start a new thread without a word. */
function knownThread(idOrName: string): string {
  const id = threadIdOf(idOrName);
  if (id === undefined) throw new UserError(`No thread in ${codexHome()} has the id or name ${idOrName}.`);
  return id;
}
