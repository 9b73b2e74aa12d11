/*
 * Codex's diffs have one line of context, and also end a line at a lone CR. The `diff` library reads neither safely:
 * it takes the nearest of several places that match, where we have to refuse.
 */

/** Why a file cannot be taken back. The message follows the file's name in a sentence. */
export class UndoConflict extends Error {}

export const NOT_RECORDED = 'has a change that was not recorded in full';
export const CHANGED_SINCE = 'has changed since';

interface Hunk {
  /** The index of its first line in the patched file. */
  readonly start: number;
  readonly before: string[];
  readonly after: string[];
}

const HEADER = /^@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

/** The text without the change that `diff` made. Edits elsewhere in it are kept. */
export function reverseHunks(text: string, diff: string): string {
  const lines = splitLines(text);
  const pieces: string[] = [];
  let done = 0;
  let shift = 0;
  for (const hunk of parseHunks(diff)) {
    const at = locate(hunk, lines, done, hunk.start + shift);
    pieces.push(lines.slice(done, at).join(''), hunk.before.join(''));
    done = at + hunk.after.length;
    shift = at - hunk.start;
  }
  return pieces.join('') + lines.slice(done).join('');
}

/** Lines with their endings, so that joining them gives the same bytes. */
function splitLines(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

function parseHunks(diff: string): Hunk[] {
  const lines = splitLines(diff);
  const hunks: Hunk[] = [];
  let next = 0;
  while (next < lines.length) {
    const header = HEADER.exec(lines[next++] ?? '');
    if (!header) throw new UndoConflict(NOT_RECORDED);
    const [removed, first, added] = [1, 2, 3].map((group) => Number(header[group] ?? 1)) as [number, number, number];
    const hunk: Hunk = { start: added === 0 ? first : first - 1, before: [], after: [] };
    while (next < lines.length && /^[-+ ]/.test(lines[next] ?? '')) {
      const line = lines[next++] ?? '';
      const lacksNewline = lines[next]?.startsWith('\\');
      if (lacksNewline) next++;
      const body = line.slice(1, lacksNewline ? -1 : undefined);
      if (line[0] !== '+') hunk.before.push(body);
      if (line[0] !== '-') hunk.after.push(body);
    }
    if (hunk.before.length !== removed || hunk.after.length !== added) throw new UndoConflict(NOT_RECORDED);
    hunks.push(hunk);
  }
  return hunks;
}

/** Where the hunk is expected or, if the lines have moved, the one other place that matches. */
function locate({ before, after }: Hunk, lines: readonly string[], from: number, expected: number): number {
  // A last line without a newline would run into anything that has been added after it.
  const endsFile = /[^\r\n]$/.test(before.at(-1) ?? '');
  const fits = (at: number): boolean =>
    after.every((line, index) => lines[at + index] === line) && (!endsFile || at + after.length === lines.length);
  if (after.length === 0 && lines.length > 0) throw new UndoConflict(CHANGED_SINCE);
  if (fits(expected)) return expected;
  const places: number[] = [];
  for (let at = from; at < lines.length && places.length < 2; at++) if (fits(at)) places.push(at);
  if (places.length !== 1) throw new UndoConflict(CHANGED_SINCE);
  return places[0] as number;
}
