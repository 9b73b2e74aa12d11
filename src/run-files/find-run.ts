import { closeSync, existsSync, openSync, readSync, realpathSync } from 'node:fs';
import { UserError } from '../errors.js';
import type { SessionInfo } from '../protocol/event.js';
import { readRun } from './file.js';
import { attempt, codexHome, findRollout, listRollouts, threadIdOf } from './rollouts.js';

/** The file that a person means by a path, a thread's id or its name. */
export function findRun(name: string): string {
  const file = existsSync(name) ? name : findRollout(threadIdOf(name) ?? '');
  if (file === undefined) throw new UserError(`No such file, and no thread in ${codexHome()}: ${name}`);
  return file;
}

/** The rollout of the newest run in `folder` that a person or a script started. */
export async function findLastRun(folder: string): Promise<string> {
  const wanted = realpathSync.native(folder);
  const isWanted = (cwd: string): boolean => attempt(() => realpathSync.native(cwd)) === wanted;
  for (const { path } of listRollouts()) {
    const likely = attempt(() => peekAtFolder(path));
    if (likely !== undefined && !isWanted(likely)) continue;
    const { cwd, subagent } = await sessionOf(path).catch((): SessionInfo => ({}));
    if (cwd !== undefined && !subagent && isWanted(cwd)) return path;
  }
  throw new UserError(`No run was made in ${folder}. \`codex-ink watch\` lists the runs of every folder.`);
}

/** Decoding the start of thousands of rollouts takes seconds, and most name their folder in their first bytes. */
function peekAtFolder(path: string): string | undefined {
  const file = openSync(path, 'r');
  try {
    const start = Buffer.allocUnsafe(2048);
    const quoted = /^\{.*?"cwd":("(?:[^"\\]|\\.)*")/.exec(start.toString('utf8', 0, readSync(file, start)))?.[1];
    return quoted && JSON.parse(quoted);
  } finally {
    closeSync(file);
  }
}

async function sessionOf(path: string): Promise<SessionInfo> {
  for await (const events of readRun(path)) return events.find((event) => event.type === 'session')?.info ?? {};
  return {};
}
