import { UserError } from '../../errors.js';
import { findLastRun, findRun } from '../../run-files/find-run.js';
import type { Options } from '../options.js';

/** The path of the run that the command line means, or `-` for stdin. */
export async function chooseRun(name: string | undefined, { last }: Options): Promise<string> {
  if (last && name !== undefined) throw new UserError('Give a run or --last, not both.');
  if (last) return findLastRun(process.cwd());
  if (name !== undefined && name !== '-') return findRun(name);
  if (process.stdin.isTTY) throw new UserError("Name a run: a file, a thread's id, or --last. Or pipe one in.");
  return '-';
}
