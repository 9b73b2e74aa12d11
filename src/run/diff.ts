import type { FileChange } from '../protocol/items.js';
import { detached } from './output.js';

export interface DiffLine {
  readonly sign: '+' | '-' | ' ';
  readonly text: string;
  /** In the old file for a deletion, else in the new one. Absent when the hunk's header does not say. */
  readonly number?: number;
}

export interface ChangeCounts {
  readonly added: number;
  readonly removed: number;
}

/** Characters kept of one file's diff, and of all of a patch's. */
const DIFF_KEPT = 2 * 2 ** 20;
const PATCH_KEPT = 8 * 2 ** 20;

const HUNK_HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;

/** A change as hunks. Whatever is no line of a hunk, such as a file header or a `Moved to:` note, is passed over. */
export function parseDiff({ kind, diff = '' }: FileChange): DiffLine[][] {
  const lines = diff.split('\n');
  if (lines.at(-1) === '') lines.pop();
  if (kind === 'update') return parseHunks(lines).filter((hunk) => hunk.length > 0);
  const sign = kind === 'add' ? '+' : '-';
  return lines.length === 0 ? [] : [lines.map((text, index) => ({ sign, text, number: index + 1 }))];
}

/** Lines added and removed in all, or nothing if any of the diffs is unknown. */
export function countChanges(changes: readonly FileChange[]): ChangeCounts | undefined {
  if (changes.length === 0 || changes.some(({ diff }) => diff === undefined)) return undefined;
  const counts = { added: 0, removed: 0 };
  for (const change of changes) {
    counts.added += change.omitted?.added ?? 0;
    counts.removed += change.omitted?.removed ?? 0;
    for (const { sign } of parseDiff(change).flat()) if (sign !== ' ') counts[sign === '+' ? 'added' : 'removed']++;
  }
  return counts;
}

/** Keeps the start of diffs that are too large to hold and draw, and only counts the rest. Every file stays. */
export function boundedChanges(changes: readonly FileChange[]): readonly FileChange[] {
  let room = PATCH_KEPT;
  return changes.map((change) => {
    const { diff = '' } = change;
    const limit = Math.min(room, DIFF_KEPT);
    const end = diff.length <= limit ? diff.length : diff.slice(0, limit).lastIndexOf('\n') + 1;
    room -= end;
    return end === diff.length
      ? change
      : { ...change, diff: detached(diff.slice(0, end)), omitted: countFrom(change, end) };
  });
}

function countFrom({ kind, diff = '' }: FileChange, start: number): FileChange['omitted'] {
  const counts = { lines: 0, added: 0, removed: 0 };
  for (let at = start; at < diff.length; at = diff.indexOf('\n', at) + 1 || diff.length) {
    const sign = kind === 'update' ? diff[at] : kind === 'add' ? '+' : '-';
    if (sign === '+') counts.added++;
    if (sign === '-') counts.removed++;
    if (sign === '+' || sign === '-' || sign === ' ') counts.lines++;
  }
  return counts;
}

function parseHunks(lines: readonly string[]): DiffLine[][] {
  const hunks: DiffLine[][] = [];
  let next: { old: number; new: number } | undefined;
  // Editors strip the space from an empty line of context, but empty lines also trail a diff.
  let emptyLines = 0;
  const add = (sign: DiffLine['sign'], text: string): void => {
    hunks.at(-1)?.push({ sign, text, number: sign === '-' ? next?.old : next?.new });
    if (next && sign !== '+') next.old++;
    if (next && sign !== '-') next.new++;
  };
  for (const line of lines) {
    const sign = line[0];
    if (line.startsWith('@@')) {
      const header = HUNK_HEADER.exec(line);
      next = header ? { old: Number(header[1]), new: Number(header[2]) } : undefined;
      hunks.push([]);
    } else if (sign === '+' || sign === '-' || sign === ' ') {
      if (hunks.length === 0 && !/^(?:---|\+\+\+) /.test(line)) hunks.push([]);
      for (; emptyLines > 0; emptyLines--) add(' ', '');
      add(sign, line.slice(1));
    }
    emptyLines = line === '' ? emptyLines + 1 : 0;
  }
  return hunks;
}
