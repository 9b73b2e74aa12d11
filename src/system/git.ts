import { devNull } from 'node:os';
import { UserError } from '../errors.js';
import { runProgram } from './run-program.js';

type Setting = readonly [key: string, value: string];

// Git runs here outside Codex's sandbox, in a repository whose configuration the model may have written.
const INERT: readonly Setting[] = [
  ['core.fsmonitor', 'false'],
  ['core.hooksPath', devNull],
  ['core.quotePath', 'false'],
  ['log.showSignature', 'false'],
];

/** Git's output. Throws a `UserError` with Git's own complaint. */
export async function git(cwd: string, args: readonly string[], settings: readonly Setting[] = []): Promise<string> {
  // Unlike `-c`, the environment takes any key, even one with `=` in it.
  const all = [...INERT, ...settings];
  const env = Object.fromEntries([
    ['GIT_OPTIONAL_LOCKS', '0'],
    ['GIT_NO_LAZY_FETCH', '1'],
    ['GIT_CONFIG_COUNT', String(all.length)],
    ...all.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${index}`, key],
      [`GIT_CONFIG_VALUE_${index}`, value],
    ]),
  ]);
  const result = await runProgram('git', args, { cwd, env, input: '' });
  if (!result) throw new UserError('git was not found on PATH.');
  const { failed, stdout, stderr, shortMessage } = result;
  if (failed) throw new UserError(`git: ${stderr.split('\n', 1)[0]?.replace(/^fatal: /, '') || shortMessage}`);
  return stdout;
}

export async function gitLines(cwd: string, args: readonly string[]): Promise<string[]> {
  return (await git(cwd, args)).split(args.includes('-z') ? '\0' : '\n').filter(Boolean);
}
