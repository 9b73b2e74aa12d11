import { text } from 'node:stream/consumers';
import { UserError } from '../errors.js';
import type { TurnOptions } from '../exec/exec-process.js';
import type { Options } from './options.js';

/** The prompt and the options that `exec` and `ask` share. Both also take Codex's form, `resume ID PROMPT`. */
export async function readTurn(
  words: readonly string[],
  options: Options,
): Promise<{ prompt: string; turn: TurnOptions }> {
  const { codex, model, effort, cd, image, last, skipGitRepoCheck, ephemeral, outputSchema } = options;
  const rest = [...words];
  const resumes = rest[0] === 'resume' && options.resume === undefined && (last || rest.length > 1);
  const resume = resumes ? rest.splice(0, last ? 1 : 2)[1] : options.resume;
  if (rest.length > 1) throw new UserError(`Expected one prompt but got ${rest.length} arguments. Put it in quotes.`);
  const [word] = rest;
  if (word === undefined && process.stdin.isTTY) throw new UserError('Give a prompt, as an argument or on stdin.');
  const prompt = word === undefined || word === '-' ? await text(process.stdin) : word;
  if (prompt.trim() === '') throw new UserError('The prompt is empty.');
  const turn = {
    codex,
    model,
    effort,
    cwd: cd,
    images: image,
    resume,
    last,
    skipGitRepoCheck,
    ephemeral,
    outputSchema,
  };
  return { prompt, turn };
}
