import { readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { parseRecord } from './json-lines.js';

const ROLLOUT_NAME = /^rollout-.*\.jsonl(\.zst)?$/;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

export interface RolloutFile {
  readonly path: string;
  readonly size: number;
  readonly modifiedAt: number;
}

export function codexHome(): string {
  return process.env.CODEX_HOME || path.join(homedir(), '.codex');
}

/** This machine's rollouts, the most recently written first. */
export function listRollouts(): RolloutFile[] {
  return newestFirst(rolloutPaths('sessions'));
}

/** The path of a thread's rollout, archived or not. A thread that was rewound has several: this is the newest. */
export function findRollout(threadId: string): string | undefined {
  return UUID.test(threadId) ? newestNamed(threadId.toLowerCase()) : undefined;
}

/** The rollout whose name ends in `id`: a thread's first, or one of those that continue it. */
export function findSegment(id: string): string | undefined {
  return newestNamed(`${id}.jsonl`);
}

/** Takes a thread's id, or the name that it was last given. */
export function threadIdOf(idOrName: string): string | undefined {
  if (UUID.test(idOrName)) return idOrName;
  const index = attempt(() => readFileSync(path.join(codexHome(), 'session_index.jsonl'), 'utf8')) ?? '';
  const entry = index
    .split('\n')
    .map(parseRecord)
    .findLast((record) => record?.thread_name === idOrName);
  return typeof entry?.id === 'string' ? entry.id : undefined;
}

export function statRollout(file: string): RolloutFile | undefined {
  const stats = attempt(() => statSync(file));
  return stats && { path: file, size: stats.size, modifiedAt: stats.mtimeMs };
}

function newestNamed(part: string): string | undefined {
  const paths = rolloutPaths('sessions').concat(rolloutPaths('archived_sessions'));
  return newestFirst(paths.filter((each) => path.basename(each).includes(part)))[0]?.path;
}

function newestFirst(paths: readonly string[]): RolloutFile[] {
  const files = paths.flatMap((file) => statRollout(file) ?? []);
  return files.sort((a, b) => b.modifiedAt - a.modifiedAt || (a.path < b.path ? 1 : -1));
}

function rolloutPaths(name: string): string[] {
  const walk = (folder: string): string[] =>
    (attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []).flatMap((entry) => {
      const child = folder + path.sep + entry.name;
      if (entry.isDirectory()) return walk(child);
      return ROLLOUT_NAME.test(entry.name) ? child : [];
    });
  return walk(path.join(codexHome(), name));
}

/** Codex makes, moves and compresses these files while we look. One that cannot be read is not there. */
export function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
