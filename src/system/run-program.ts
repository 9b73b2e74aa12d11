import type { Options, Result } from 'execa';
import { findProgram, withSafePath } from './programs.js';

/** Runs a program from PATH to its end, and never rejects. Gives nothing if there is no such program. */
export async function runProgram<const Given extends Options>(
  name: string,
  args: readonly string[],
  options: Given,
): Promise<Result<Given> | undefined> {
  const env = withSafePath({ ...process.env, ...options.env });
  const program = findProgram(name, env);
  if (program === undefined) return undefined;
  const { execa } = await import('execa');
  return execa<Given>(program, args, { ...options, env, extendEnv: false, reject: false }) as Promise<Result<Given>>;
}
