import { UserError } from '../errors.js';
import type { TurnOptions } from '../exec/exec-process.js';
import { EXIT_CODES, TIMED_OUT } from './exit-code.js';
import type { Options } from './options.js';
import { forceExitSoon, onStopSignal, suspendCodexWithUs } from './process.js';
import { hasPipedInput, readStdin } from './stdin.js';

export interface Turn {
  readonly prompt: string;
  readonly turn: TurnOptions;
  /** Aborted, with a `UserError`, by a signal or by `--timeout`. */
  readonly signal: AbortSignal;
}

/** What `exec` and `ask` share. Both also take Codex's form, `resume ID PROMPT`. */
export async function readTurn(words: readonly string[], options: Options): Promise<Turn> {
  const rest = [...words];
  const resumes = rest[0] === 'resume' && options.resume === undefined && (options.last || rest.length > 1);
  const resume = resumes ? rest.splice(0, options.last ? 1 : 2)[1] : options.resume;
  if (rest.length > 1) throw new UserError(`Expected one prompt but got ${rest.length} arguments. Put it in quotes.`);
  const [word] = rest;
  if (word === undefined && process.stdin.isTTY) throw new UserError('Give a prompt, as an argument or on stdin.');
  const signal = stopSignal(options.timeout);
  const isOnStdin = word === undefined || word === '-';
  const prompt = isOnStdin ? await readStdin(signal) : word;
  if (prompt.trim() === '') throw new UserError('The prompt is empty.');
  const input = !isOnStdin && (await hasPipedInput()) ? await readStdin(signal) : undefined;
  signal.throwIfAborted();
  const { codex, model, effort, cd, image, last, skipGitRepoCheck, ephemeral, outputSchema } = options;
  const { oss, localProvider, ignoreUserConfig } = options;
  const source = { codex, model, effort, oss, localProvider, ignoreUserConfig };
  const turn = { ...source, cwd: cd, images: image, input, resume, last, skipGitRepoCheck, ephemeral, outputSchema };
  return { prompt, turn, signal };
}

function stopSignal(timeoutSeconds: number | undefined): AbortSignal {
  const stopping = new AbortController();
  suspendCodexWithUs();
  onStopSignal(() => stopping.abort(new UserError('Interrupted.', EXIT_CODES.interrupted)));
  const timeOut = (): void => {
    stopping.abort(new UserError(`Stopped after ${timeoutSeconds} seconds (--timeout).`, TIMED_OUT));
    // A screen stays for as long as someone reads its transcript.
    if (!process.stdout.isTTY) forceExitSoon(TIMED_OUT);
  };
  if (timeoutSeconds !== undefined) setTimeout(timeOut, timeoutSeconds * 1000).unref();
  return stopping.signal;
}
