import { randomBytes } from 'node:crypto';
import { mkdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { git, gitLines } from './git.js';

/**
 * Checks out the last commit, detached, where Codex keeps its own worktrees: `ROOT/ID/REPOSITORY`.
 * Gives the folder in it that corresponds to `cwd`.
 */
export async function createWorktree(cwd: string, root: string): Promise<string> {
  const repository = path.resolve(await git(cwd, ['rev-parse', '--show-toplevel']));
  // This comes before the trust question, so no filter that the repository itself configures may run.
  const settings = await gitLines(repository, ['config', '--show-scope', '--name-only', '--list']);
  const ownFilters = settings.flatMap((line) => /^(?:local|worktree)\t(filter\..*)/.exec(line)?.[1] ?? []);
  const checkout = path.join(root, randomBytes(4).toString('hex'), path.basename(repository));
  const noFilters = ownFilters.map((key) => [key, ''] as const);
  await git(repository, ['worktree', 'add', '--quiet', '--detach', checkout, 'HEAD'], noFilters);
  const folder = path.join(checkout, path.relative(repository, realpathSync(cwd)));
  // The last commit may not have this folder.
  mkdirSync(folder, { recursive: true });
  return folder;
}
