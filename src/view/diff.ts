import { languageOfPath } from '../markdown/highlight.js';
import type { FileChange } from '../protocol/items.js';
import { countChanges, parseDiff } from '../run/diff.js';
import { BLANK, DIM, GREEN, type Line, RED, type Span, span } from '../text/line.js';
import type { ViewContext } from './context.js';
import { diffRows } from './diff-rows.js';
import { displayPath } from './format.js';
import { BRANCH, fitRows, moreLines } from './rows.js';

interface Layout {
  /** Past this many rows, a marker stands for the rest of the diffs. Every file is still named. */
  readonly limit?: number;
  /** Whether each file's path goes above its diff. It does by default. */
  readonly named?: boolean;
}

/** Each file's path, counts and diff, in the order of the paths. */
export function changeLines(changes: readonly FileChange[], view: ViewContext, layout: Layout = {}): Line[] {
  const { limit = Number.POSITIVE_INFINITY, named = true } = layout;
  const blocks: Line[][] = [];
  let room = limit;
  let hidden = 0;
  let spaced = false;
  for (const change of sortedByPath(changes)) {
    const heading = named ? fitRows([[...BRANCH.first, ...changeSummary(change, view)]], view.width) : [];
    if (heading.length > 0 && spaced) heading.unshift(BLANK);
    const language = languageOfPath(change.movedTo ?? change.path);
    const { rows, linesLeft } = diffRows(parseDiff(change), language, room - heading.length, view);
    blocks.push(heading, rows);
    room -= heading.length + rows.length;
    const omitted = change.omitted?.lines ?? 0;
    if (room > 0 && omitted > 0)
      blocks.push(fitRows([[span(`    ${moreLines(omitted, {})} not kept`, DIM)]], view.width));
    else hidden += linesLeft + omitted;
    spaced = change.diff !== undefined && (room > 0 || rows.length > 0);
  }
  if (hidden > 0) blocks.push(fitRows([[span(`    ${moreLines(hidden, view)}`, DIM)]], view.width));
  return blocks.flat();
}

/** `old → new (+1 -2)`. */
export function changeSummary(change: FileChange, view: ViewContext): Span[] {
  const destination = change.movedTo === undefined ? '' : ` → ${displayPath(change.movedTo, view)}`;
  return [span(displayPath(change.path, view) + destination), ...countSpans([change])];
}

/** ` (+1 -2)`, or nothing when a diff is unknown. */
export function countSpans(changes: readonly FileChange[]): Span[] {
  const counts = countChanges(changes);
  if (!counts) return [];
  return [span(' ('), span(`+${counts.added}`, GREEN), span(' '), span(`-${counts.removed}`, RED), span(')')];
}

/** Folder by folder, so that `a/z` comes before `a-b`. */
function sortedByPath(changes: readonly FileChange[]): FileChange[] {
  return changes
    .map((change) => ({ change, key: change.path.replace(/[\\/]/g, '\0') }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ change }) => change);
}
