import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { UndoConflict } from './reverse-hunks.js';

const LARGEST_FILE_MB = 64;

export interface DiskFile {
  readonly text: string;
  readonly mode: number;
}

/** With every link resolved, so that two names of one file are one. The end of the path need not exist. */
export function realPath(file: string): string {
  const parent = path.dirname(file);
  if (fs.existsSync(file)) return fs.realpathSync.native(file);
  return parent === file ? file : path.join(realPath(parent), path.basename(file));
}

/** Nothing if there is no such file. */
export function readDiskFile(file: string): DiskFile | undefined {
  const stats = statsOf(file);
  if (!stats) return undefined;
  if (!stats.isFile()) throw new UndoConflict('is no longer a plain file');
  if (stats.size > LARGEST_FILE_MB * 2 ** 20) throw new UndoConflict(`is over ${LARGEST_FILE_MB} MB`);
  const bytes = fs.readFileSync(file);
  if (!isUtf8(bytes)) throw new UndoConflict('is no longer UTF-8 text');
  return { text: bytes.toString(), mode: stats.mode & 0o7777 };
}

export function isLink(file: string): boolean {
  return statsOf(file)?.isSymbolicLink() ?? false;
}

/** When it was created, where the file system records that. Elsewhere Node gives 0, or the time of the last change. */
export function createdAt(file: string): number | undefined {
  return statsOf(file)?.birthtimeMs || undefined;
}

function statsOf(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file);
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}
