import { closeSync, existsSync, openSync, readFileSync, readSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../errors.js';
import { checkoutOf } from '../system/checkout.js';
import { attempt, codexHome, findRollout, listRollouts, threadIdOf } from './rollouts.js';
import { summarizeRun } from './run-summary.js';

/** The file that a person means by a path, a thread's name, its id or a unique part of that. */
export function findRun(name: string): string {
  const file = existsSync(name) ? name : findRollout(threadIdOf(name) ?? '');
  if (file === undefined) throw new UserError(`No such file, and no thread in ${codexHome()}: ${name}`);
  return file;
}

/** The rollout of the newest run that a person or a script started in `folder`, or in its repository's worktrees. */
export async function findLastRun(folder: string): Promise<string> {
  const here = realpathSync.native(folder);
  const repository = repositoryOf(here);
  const verdicts = new Map<string, boolean>();
  function isWanted(cwd: string): boolean {
    const real = verdicts.has(cwd) ? undefined : attempt(() => realpathSync.native(cwd));
    if (real !== undefined)
      verdicts.set(cwd, real === here || (repository !== undefined && repositoryOf(real) === repository));
    return verdicts.get(cwd) ?? false;
  }
  for (const file of listRollouts()) {
    const likely = attempt(() => peekAtFolder(file.path));
    if (likely !== undefined && !isWanted(likely)) continue;
    const { cwd, subagent, isHelper } = await summarizeRun(file);
    if (cwd !== undefined && !subagent && !isHelper && isWanted(cwd)) return file.path;
  }
  const where = repository === undefined ? folder : `${folder} or its repository's worktrees`;
  throw new UserError(`No run was made in ${where}. \`codex-ink list\` shows the runs of every folder.`);
}

/** The `.git` folder that all of a repository's worktrees share. It is read from Git's files, so nothing is run. */
function repositoryOf(folder: string): string | undefined {
  const checkout = checkoutOf(folder);
  if (checkout === undefined) return undefined;
  const linkIn = (file: string): string =>
    attempt(() =>
      readFileSync(file, 'utf8')
        .replace(/^gitdir: /, '')
        .trim(),
    ) ?? '';
  const own = path.resolve(checkout, linkIn(path.join(checkout, '.git')) || '.git');
  return attempt(() => realpathSync.native(path.resolve(own, linkIn(path.join(own, 'commondir')))));
}

/** Decoding the start of thousands of rollouts takes seconds, and most name their folder in their first bytes. */
function peekAtFolder(rollout: string): string | undefined {
  const file = openSync(rollout, 'r');
  try {
    const start = Buffer.allocUnsafe(2048);
    const quoted = /^\{.*?"cwd":("(?:[^"\\]|\\.)*")/.exec(start.toString('utf8', 0, readSync(file, start)))?.[1];
    return quoted && JSON.parse(quoted);
  } finally {
    closeSync(file);
  }
}
