import { createHash } from 'node:crypto';
import { reverseHunks } from './reverse-hunks.js';

/*
 * A patch reports that it added a file even when it overwrote one. Only the diff of the whole turn tells the two apart
 * and holds what was overwritten. It gives each side's git hash, against which we check what we rebuild from it.
 */

export interface TurnChange {
  /** Relative to the repository. Absent for `/dev/null`. */
  readonly oldPath?: string;
  readonly newPath?: string;
  readonly oldHash: string;
  readonly newHash: string;
  readonly hunks: string;
}

const HEAD = /^index (\w+)\.\.(\w+)\n--- (?:a\/(.*)|\/dev\/null)\n\+\+\+ (?:b\/(.*)|\/dev\/null)\n/m;

export function parseTurnDiff(diff: string): TurnChange[] {
  return diff.split(/^diff --git /m).flatMap((section) => {
    const head = HEAD.exec(section);
    if (!head) return [];
    const [all, oldHash = '', newHash = '', oldPath, newPath] = head;
    return [{ oldPath, newPath, oldHash, newHash, hunks: section.slice(head.index + all.length) }];
  });
}

/** What `file` held before patches gave it these `versions`: `text` is absent if it was new. Nothing if unknown. */
export function originalOf(
  file: string,
  versions: readonly string[],
  changes: readonly TurnChange[],
): { readonly text?: string } | undefined {
  const slashed = file.replaceAll('\\', '/');
  const isFile = (name: string | undefined): boolean => slashed === name || slashed.endsWith(`/${name}`);
  const byHash = new Map(versions.map((text) => [gitHash(text), text]));
  const change = changes.find(({ newPath, newHash }) => byHash.has(newHash) && newPath && isFile(newPath));
  if (!change) return undefined;
  if (change.oldPath !== change.newPath) return {};
  // The diff of the turn that wrote the file first is missing, and this is a later turn's.
  if (byHash.has(change.oldHash)) return undefined;
  const text = reverseHunks(byHash.get(change.newHash) ?? '', change.hunks);
  return gitHash(text) === change.oldHash ? { text } : undefined;
}

function gitHash(text: string): string {
  return createHash('sha1')
    .update(`blob ${Buffer.byteLength(text)}\0`)
    .update(text)
    .digest('hex');
}
