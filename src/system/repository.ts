import { git } from './git.js';

/** What Git says of a folder. Outside a repository it says nothing. */
export interface Repository {
  readonly root?: string;
  readonly branch?: string;
  /** The lines committed since the default branch, as `+3 -1`. */
  readonly changes?: string;
}

const DEFAULT_BRANCHES = ['origin/HEAD', 'main', 'master'];

export async function readRepository(cwd: string): Promise<Repository> {
  const [root, branch, changes] = await Promise.all([
    ask(cwd, 'rev-parse', '--show-toplevel'),
    ask(cwd, 'branch', '--show-current'),
    branchChanges(cwd),
  ]);
  return { root, branch, changes };
}

async function branchChanges(cwd: string): Promise<string | undefined> {
  for (const base of DEFAULT_BRANCHES) {
    const stat = await ask(cwd, 'diff', '--numstat', '--no-ext-diff', '--no-textconv', `${base}...HEAD`, '--');
    if (stat === undefined) continue;
    const sum = (column: number): number =>
      stat.split('\n').reduce((total, line) => total + (Number(line.split('\t')[column]) || 0), 0);
    return stat === '' ? 'No changes' : `+${sum(0)} -${sum(1)}`;
  }
  return undefined;
}

function ask(cwd: string, ...args: string[]): Promise<string | undefined> {
  return git(cwd, args).then(
    (output) => output.trim(),
    () => undefined,
  );
}
