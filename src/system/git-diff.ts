import { lstat, readFile, readlink } from 'node:fs/promises';
import path from 'node:path';
import { parseJson } from '../protocol/fields.js';
import type { FileChange } from '../protocol/items.js';
import { git, gitLines } from './git.js';

const DIFF = ['diff', '--no-textconv', '--no-ext-diff', '--no-color', '--find-renames', '--submodule=short'];
const PLAIN_HEADERS = ['--ignore-submodules=dirty', '--src-prefix=a/', '--dst-prefix=b/'];
/** Untracked files are named, but no longer read, once they add up to this. */
const MOST_UNTRACKED_BYTES = 8 * 1024 * 1024;

/** All that differs from the last commit, staged or not, and untracked files. No program of the repository's runs. */
export async function treeChanges(cwd: string): Promise<FileChange[]> {
  const root = await git(cwd, ['rev-parse', '--show-toplevel']);
  const [base, keys, untracked] = await Promise.all([
    git(root, ['rev-parse', '--verify', 'HEAD']).catch(() => git(root, ['hash-object', '-t', 'tree', '--stdin'])),
    gitLines(root, ['config', '-z', '--name-only', '--list']),
    gitLines(root, ['ls-files', '-z', '--others', '--exclude-standard']),
  ]);
  const noFilters = keys.filter((key) => key.startsWith('filter.')).map((key) => [key, ''] as const);
  const tracked = parseGitDiff(await git(root, [...DIFF, ...PLAIN_HEADERS, base, '--'], noFilters));
  return [...tracked, ...(await readUntracked(root, untracked))].map((change) => ({
    ...change,
    path: path.join(root, change.path),
    movedTo: change.movedTo && path.join(root, change.movedTo),
  }));
}

/** Splits Git's patch format by file. A binary file has no diff. */
export function parseGitDiff(patch: string): FileChange[] {
  return `\n${patch}`.split('\ndiff --git ').slice(1).map(parseFile);
}

function parseFile(section: string): FileChange {
  const start = section.indexOf('\n@@');
  const [names = '', ...headers] = (start === -1 ? section : section.slice(0, start)).split('\n');
  const header = (name: string): string | undefined =>
    headers.find((line) => line.startsWith(name))?.slice(name.length);
  const kind = header('new file') ? 'add' : header('deleted file') ? 'delete' : 'update';
  const hunks = start === -1 ? '' : section.slice(start + 1);
  const diff = header('Binary files') ? undefined : kind === 'update' ? hunks : contentOf(hunks);
  const [from, to] = [header('rename from '), header('rename to ')];
  if (from && to) return { kind, path: unquote(from), movedTo: unquote(to), diff };
  // Names can hold spaces, but unless the file moved, both halves of the first line are one name.
  const before = kind === 'add' ? undefined : header('--- ');
  const after = kind === 'delete' ? undefined : header('+++ ');
  const old = withoutPrefix(before ?? after ?? names.slice(0, Math.floor(names.length / 2)));
  return { kind, path: old, movedTo: after && withoutPrefix(after) !== old ? withoutPrefix(after) : undefined, diff };
}

function contentOf(hunks: string): string {
  return hunks
    .split('\n')
    .map((line) => (/^[+-]/.test(line) ? `${line.slice(1)}\n` : ''))
    .join('');
}

function withoutPrefix(name: string): string {
  return unquote(name.replace(/\t$/, '')).slice('a/'.length);
}

function unquote(name: string): string {
  return name.startsWith('"') ? String(parseJson(name) ?? name.slice(1, -1)) : name;
}

async function readUntracked(root: string, names: readonly string[]): Promise<FileChange[]> {
  const changes: FileChange[] = [];
  let room = MOST_UNTRACKED_BYTES;
  for (const name of names) {
    const content = await readEntry(path.join(root, name), room).catch(() => undefined);
    room -= content?.length ?? 0;
    changes.push({ kind: 'add', path: name, diff: content?.includes('\0') ? undefined : content });
  }
  return changes;
}

async function readEntry(file: string, room: number): Promise<string | undefined> {
  const stats = await lstat(file);
  if (stats.isSymbolicLink()) return readlink(file);
  return stats.isFile() && stats.size <= room ? readFile(file, 'utf8') : undefined;
}
