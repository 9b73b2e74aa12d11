import { readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { UserError } from '../errors.js';
import { parseRecord } from './json-lines.js';

const ROLLOUT_NAME = /^rollout-.*\.jsonl(\.zst)?$/;
const ID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/;
const UUID = new RegExp(`^${ID.source}$`, 'i');
const ID_PART = /^[0-9a-f-]{4,}$/i;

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
  return newestFirst([...walkRollouts()]);
}

/** As `listRollouts`, with the archived ones. */
export function listEveryRollout(): RolloutFile[] {
  return newestFirst(everyRolloutPath());
}

/** The rollouts that are not archived, the most recently started first. Folders are read only as far as needed. */
export function* walkRollouts(folder = path.join(codexHome(), 'sessions')): Generator<string> {
  const entries = attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  for (const entry of entries.sort((a, b) => (a.name < b.name ? 1 : -1))) {
    const child = folder + path.sep + entry.name;
    if (entry.isDirectory()) yield* walkRollouts(child);
    else if (ROLLOUT_NAME.test(entry.name)) yield child;
  }
}

/** The path of a thread's rollout, archived or not. A thread that was rewound has several: this is the newest. */
export function findRollout(threadId: string): string | undefined {
  return createRolloutFinder()(threadId);
}

/** `findRollout` for many threads. It lists the folders once, when first called. */
export function createRolloutFinder(): (threadId: string) => string | undefined {
  let paths: string[] | undefined;
  return (threadId) => {
    if (!UUID.test(threadId)) return undefined;
    paths ??= everyRolloutPath();
    return newestNamed(threadId.toLowerCase(), paths);
  };
}

/** The rollout whose name ends in `id`: a thread's first, or one of those that continue it. */
export function findSegment(id: string): string | undefined {
  return newestNamed(`${id}.jsonl`, everyRolloutPath());
}

/** Takes a thread's id, the name that it was last given, or a part of its id. Throws if several ids have that part. */
export function threadIdOf(idOrName: string): string | undefined {
  if (UUID.test(idOrName)) return idOrName;
  const named = [...threadNames()].findLast(([, name]) => name === idOrName);
  if (named || !ID_PART.test(idOrName)) return named?.[0];
  const part = idOrName.toLowerCase();
  const ids = [...new Set(everyRolloutPath().flatMap((file) => threadIdIn(file) ?? []))].filter((id) =>
    id.includes(part),
  );
  if (ids.length <= 1) return ids[0];
  const some = ids.slice(-3).join(', ');
  throw new UserError(`${ids.length} threads have ${idOrName} in their id, such as ${some}. Give more of it.`);
}

/** Each named thread's name by its id. The one that was named last comes last. */
export function threadNames(): Map<string, string> {
  const index = attempt(() => readFileSync(path.join(codexHome(), 'session_index.jsonl'), 'utf8')) ?? '';
  const names = new Map<string, string>();
  for (const line of index.split('\n')) {
    const { id, thread_name: name } = parseRecord(line) ?? {};
    if (typeof id !== 'string' || typeof name !== 'string') continue;
    names.delete(id);
    names.set(id, name);
  }
  return names;
}

/** The thread that a rollout's name gives. */
export function threadIdIn(file: string): string | undefined {
  return ID.exec(path.basename(file))?.[0];
}

export function statRollout(file: string): RolloutFile | undefined {
  const stats = attempt(() => statSync(file));
  return stats && { path: file, size: stats.size, modifiedAt: stats.mtimeMs };
}

function newestNamed(part: string, paths: readonly string[]): string | undefined {
  return newestFirst(paths.filter((each) => each.includes(part, each.lastIndexOf(path.sep))))[0]?.path;
}

function everyRolloutPath(): string[] {
  return [...walkRollouts(), ...walkRollouts(path.join(codexHome(), 'archived_sessions'))];
}

function newestFirst(paths: readonly string[]): RolloutFile[] {
  return paths.flatMap((file) => statRollout(file) ?? []).sort(byLastWrite);
}

export function byLastWrite(a: RolloutFile, b: RolloutFile): number {
  return b.modifiedAt - a.modifiedAt || (a.path < b.path ? 1 : -1);
}

/** Codex makes, moves and compresses these files while we look. One that cannot be read is not there. */
export function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
