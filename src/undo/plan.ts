import path from 'node:path';
import { messageOf } from '../errors.js';
import type { FileChange } from '../protocol/items.js';
import type { Cell, CellOf } from '../run/cells.js';
import { createdAt, type DiskFile, isLink, readDiskFile, realPath } from './disk.js';
import { CHANGED_SINCE, NOT_RECORDED, reverseHunks, UndoConflict } from './reverse-hunks.js';
import { originalOf, parseTurnDiff, type TurnChange } from './turn-diffs.js';

export interface UndoSource {
  /** The cells of the turns to take back, with their agents', oldest first. */
  readonly cells: readonly Cell[];
  readonly cwd: string;
  /** The last `turn/diff/updated` of each of those turns, oldest first, as far as they are known. */
  readonly turnDiffs?: readonly string[];
}

export interface FileUndo {
  readonly path: string;
  /** Absent when there is no such file now. */
  readonly current?: DiskFile;
  /** Absent when the file is to be deleted. */
  readonly restored?: string;
  /** For a file that is moved back. */
  readonly mode?: number;
  /** It is to be deleted, but nothing says whether the patch created it or overwrote it. */
  readonly mayHaveExisted?: boolean;
}

export interface Conflict {
  readonly path: string;
  /** Follows the path in a sentence. */
  readonly problem: string;
}

export interface UndoPlan {
  /** Empty when there is nothing to undo, or there are conflicts. */
  readonly files: readonly FileUndo[];
  /** Folders that the patches created, deepest first. They go if they end up empty. */
  readonly folders: readonly string[];
  /** Commands and tools that may have written files. What they did is not undone. */
  readonly commands: readonly string[];
  readonly conflicts: readonly Conflict[];
}

/** A file while the patches are taken back, newest first. */
interface Version {
  readonly current?: DiskFile;
  readonly text?: string;
  readonly mode?: number;
  /** A patch wrote all of the file at this point, so the cells do not tell what it held before. */
  readonly overwrite?: { readonly at: number | undefined; readonly existed: boolean };
  /** What the file has held at later points. */
  readonly later: readonly string[];
}

type Versions = Map<string, Version>;

/** A cell's time is when we heard of it, which can be after the file was written. */
const CLOCK_SLACK_MS = 1000;

/** Works out in memory what the files were before the cells' patches. It writes nothing. */
export function planUndo({ cells, cwd, turnDiffs = [] }: UndoSource): UndoPlan {
  const versions: Versions = new Map();
  const conflicts = new Map<string, string>();
  const noting = (file: string, work: () => void): void => {
    try {
      if (!conflicts.has(file)) work();
    } catch (error) {
      conflicts.set(file, problemOf(error));
    }
  };
  for (const patch of cells.filter((cell) => cell.kind === 'patch').reverse()) {
    if (patch.status === 'declined') continue;
    if (patch.status === 'completed' && patch.changes.length === 0) conflicts.set(cwd, NOT_RECORDED);
    for (const change of patch.changes.toReversed()) {
      noting(path.resolve(cwd, change.movedTo ?? change.path), () => takeBack(change, patch, cwd, versions));
    }
  }
  const turnChanges = turnDiffs.flatMap(parseTurnDiff);
  const files: FileUndo[] = [];
  for (const [file, version] of versions) noting(file, () => files.push(fileUndo(file, version, turnChanges)));
  const changed = conflicts.size > 0 ? [] : files.filter(({ current, restored }) => current?.text !== restored);
  return {
    files: changed.sort((a, b) => (a.path < b.path ? -1 : 1)),
    folders: changed.length > 0 ? createdFolders(versions, realPath(cwd)) : [],
    commands: [...new Set(cells.flatMap(possibleWriter))],
    conflicts: [...conflicts].map(([file, problem]) => ({ path: file, problem })),
  };
}

export function problemOf(error: unknown): string {
  return error instanceof UndoConflict ? error.message : `cannot be read (${messageOf(error)})`;
}

function takeBack(change: FileChange, patch: CellOf<'patch'>, cwd: string, versions: Versions): void {
  if (patch.status === 'running') throw new UndoConflict('is still being patched');
  try {
    for (const [file, version] of reversed(change, patch, cwd, versions)) versions.set(file, version);
  } catch (error) {
    // A patch that did not complete may have written some of its files. Those that do not show its change, it did not.
    if (patch.status === 'completed' || !(error instanceof UndoConflict)) throw error;
  }
}

/** The files that a change touched, as they were before it. */
function reversed(
  change: FileChange,
  { startedAt, endedAt }: CellOf<'patch'>,
  cwd: string,
  versions: Versions,
): [string, Version][] {
  const { kind, diff } = change;
  // A rollout records only the end of a patch that a script made.
  const at = startedAt ?? endedAt;
  if (diff === undefined) throw new UndoConflict(NOT_RECORDED);
  const written = path.resolve(cwd, change.movedTo ?? change.path);
  const [target, after] = versionOf(written, versions);
  const later = after.text === undefined ? after.later : [...after.later, after.text];
  if (kind === 'delete') {
    if (after.text !== undefined && after.text !== diff) throw new UndoConflict('was deleted, and exists again');
    return [[target, { current: after.current, text: diff, later }]];
  }
  // A file that the user has since deleted is already as undoing its creation would leave it.
  if (kind === 'update' && after.text === undefined && !after.overwrite) throw new UndoConflict('no longer exists');
  if (kind === 'add' && after.text !== undefined && after.text !== diff) throw new UndoConflict(CHANGED_SINCE);
  const overwritten = { current: after.current, later, overwrite: { at, existed: isLink(written) } };
  if (kind === 'add') return [[target, overwritten]];
  const before =
    after.text === undefined
      ? { overwrite: { at, existed: true } }
      : { text: reverseHunks(after.text, diff), mode: after.mode };
  const [source, atSource] = versionOf(path.resolve(cwd, change.path), versions);
  if (source === target) return [[target, { ...before, current: after.current, later }]];
  if (atSource.text !== undefined) throw new UndoConflict(`was moved from ${change.path}, which exists again`);
  return [
    [target, overwritten],
    [source, { ...before, current: atSource.current, later: atSource.later }],
  ];
}

function versionOf(name: string, versions: Versions): [string, Version] {
  const file = realPath(name);
  const known = versions.get(file);
  if (known) return [file, known];
  const current = readDiskFile(file);
  return [file, { current, text: current?.text, mode: current?.mode, later: [] }];
}

function fileUndo(file: string, version: Version, turnChanges: readonly TurnChange[]): FileUndo {
  const { current, text, mode, overwrite, later } = version;
  if (!overwrite) return { path: file, current, restored: text, mode };
  const original = originalOf(file, later, turnChanges);
  if (original) return { path: file, current, restored: original.text };
  const isNew = wasCreatedSince(file, overwrite.at);
  if (overwrite.existed || isNew === false) throw new UndoConflict('was overwritten, and what it held is not known');
  return { path: file, current, mayHaveExisted: isNew === undefined };
}

function wasCreatedSince(file: string, time: number | undefined): boolean | undefined {
  const created = createdAt(file);
  return created === undefined || time === undefined ? undefined : created >= time - CLOCK_SLACK_MS;
}

function createdFolders(versions: Versions, cwd: string): string[] {
  const folders = new Set<string>();
  for (const [file, { overwrite }] of versions) {
    let folder = path.dirname(file);
    for (; folder.startsWith(cwd + path.sep) && wasCreatedSince(folder, overwrite?.at); folder = path.dirname(folder)) {
      folders.add(folder);
    }
  }
  return [...folders].sort((a, b) => b.length - a.length);
}

function possibleWriter(cell: Cell): string[] {
  if (cell.kind === 'terminal') return cell.input ? [cell.command] : [];
  if (cell.kind === 'mcp') return cell.status === 'declined' ? [] : [`${cell.server}.${cell.tool}`];
  return cell.kind === 'command' && cell.status !== 'declined' && cell.actions.length === 0 ? [cell.command] : [];
}
