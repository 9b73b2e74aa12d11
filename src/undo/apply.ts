import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '../errors.js';
import { readDiskFile, realPath } from './disk.js';
import { type Conflict, type FileUndo, problemOf, type UndoPlan } from './plan.js';
import { CHANGED_SINCE } from './reverse-hunks.js';

export interface UndoFailure {
  readonly conflicts: readonly Conflict[];
  /** Files that were written and could not be put back. Every other file is as it was. */
  readonly damaged?: readonly Conflict[];
}

/** Carries out a plan wholly or not at all, and gives nothing when it worked. Synchronous, so that no quit cuts in. */
export function applyUndo(plan: UndoPlan): UndoFailure | undefined {
  const conflicts = [...plan.conflicts, ...plan.files.flatMap(recheck)];
  if (conflicts.length > 0) return { conflicts };
  const rollbacks: Rollback[] = [];
  // Deleting comes last: until then, a crash loses no file.
  const files = plan.files.toSorted((a, b) => Number(a.restored === undefined) - Number(b.restored === undefined));
  for (const file of files) {
    try {
      write(file, rollbacks);
    } catch (error) {
      const problem = `cannot be written (${messageOf(error)})`;
      return { conflicts: [{ path: file.path, problem }], damaged: rollbacks.reverse().flatMap(rollBack) };
    }
  }
  for (const folder of plan.folders) removeIfEmpty(folder);
  return undefined;
}

interface Rollback {
  readonly path: string;
  run(): void;
}

function recheck({ path: file, current }: FileUndo): Conflict[] {
  try {
    const isSame = realPath(file) === file && readDiskFile(file)?.text === current?.text;
    return isSame ? [] : [{ path: file, problem: CHANGED_SINCE }];
  } catch (error) {
    return [{ path: file, problem: problemOf(error) }];
  }
}

/** Writes in place, which keeps the file's mode, owner and hard links. */
function write({ path: file, current, restored, mode }: FileUndo, rollbacks: Rollback[]): void {
  const putBack = (): void =>
    current ? fs.writeFileSync(file, current.text, { mode: current.mode }) : fs.rmSync(file);
  if (restored === undefined) {
    fs.rmSync(file);
    rollbacks.push({ path: file, run: putBack });
    return;
  }
  const created = fs.mkdirSync(path.dirname(file), { recursive: true });
  if (created) rollbacks.push({ path: created, run: () => fs.rmSync(created, { recursive: true }) });
  const descriptor = fs.openSync(file, current ? 'w' : 'wx', mode);
  rollbacks.push({ path: file, run: putBack });
  try {
    fs.writeFileSync(descriptor, restored);
  } finally {
    fs.closeSync(descriptor);
  }
}

function rollBack({ path: file, run }: Rollback): Conflict[] {
  try {
    run();
    return [];
  } catch (error) {
    return [{ path: file, problem: `could not be put back (${messageOf(error)})` }];
  }
}

function removeIfEmpty(folder: string): void {
  try {
    fs.rmdirSync(folder);
  } catch {
    // Something else has been put in it.
  }
}
