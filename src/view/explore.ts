import type { Action } from '../protocol/items.js';
import type { CommandCell, ExploreCell } from '../run/cells.js';
import { hasFailed } from '../run/failure.js';
import { CYAN, DIM, type Line, spaces, span } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import { wrapLine } from '../text/wrap.js';
import { callBullet, callHeader } from './call.js';
import { commandLines, withExitCode } from './command.js';
import type { ViewContext } from './context.js';
import { fileNamer } from './file-names.js';
import { BRANCH, fitRows, joinBlocks, SPACE, separated } from './rows.js';

/** One entry under the title: `Read a, b`, `List src` or `Search query in path`. */
interface Entry {
  readonly label: 'Read' | 'List' | 'Search';
  readonly subject: Line;
}

/** The entries of one call, or the single entry of neighbouring calls that only read. */
interface Group {
  readonly entries: readonly Entry[];
  readonly last: CommandCell;
}

type Read = Extract<Action, { kind: 'read' }>;

export function exploreLines({ calls }: ExploreCell, view: ViewContext): Line[] {
  if (view.detail === 'full') return joinBlocks(calls.map((call) => commandLines(call, view)));
  const groups = groupCalls(calls, view);
  if (view.detail === 'compact') return groups.flatMap((group) => compactRows(group, view));
  const running = calls.some(({ status }) => status === 'running');
  const header = running ? callHeader('running', 'Exploring', view) : callHeader('completed', 'Explored', view);
  const rows = groups.flatMap(({ entries, last }, groupIndex) =>
    entries.flatMap((entry, index) => {
      const own = entryRows(entry, groupIndex + index === 0 ? BRANCH.first : BRANCH.rest, view.width);
      return index === entries.length - 1 && hasFailed(last) ? withExitCode(own, last, BRANCH.rest, view.width) : own;
    }),
  );
  return [header, ...rows];
}

/** Codex wraps an entry at the full width, indents it, and then wraps what overflows. */
function entryRows({ label, subject }: Entry, gutter: Line, width: number): Line[] {
  const rest = [spaces(label.length + 1)];
  const rows = wrapLine(subject, width, { first: [span(label, CYAN), SPACE], rest });
  return fitRows(
    rows.map((row, index) => (index === 0 ? gutter : BRANCH.rest).concat(row)),
    width,
  );
}

function compactRows({ entries, last }: Group, view: ViewContext): Line[] {
  if (hasFailed(last)) return commandLines(last, view);
  const bullet = callBullet(last.status === 'running' ? 'running' : 'completed', view);
  const parts = entries.map(({ label, subject }) => [span(label, CYAN), SPACE, ...subject]);
  return [truncateLine([bullet, SPACE, ...separated(parts, ' · ')], view.width)];
}

function groupCalls(calls: readonly CommandCell[], view: ViewContext): Group[] {
  const nameOf = fileNamer(
    calls.flatMap(({ actions }) => actions.filter(isRead)),
    view,
  );
  const readEntry = (reads: readonly Read[]): Entry => {
    const names = Array.from(new Set(reads.map(nameOf)), (name) => [span(name)]);
    return { label: 'Read', subject: separated(names, ', ') };
  };
  const groups: Group[] = [];
  let reads: Read[] = [];
  for (const [index, last] of calls.entries()) {
    if (!last.actions.every(isRead)) {
      groups.push({
        last,
        entries: last.actions.map((action) => (isRead(action) ? readEntry([action]) : entryOf(action))),
      });
      continue;
    }
    reads = reads.concat(last.actions);
    if (merges(last) && merges(calls[index + 1])) continue;
    groups.push({ last, entries: [readEntry(reads)] });
    reads = [];
  }
  return groups;
}

/** A failed read keeps its own row, so that its exit code is not taken for its neighbours'. */
function merges(call: CommandCell | undefined): boolean {
  return call?.actions.every(isRead) === true && !hasFailed(call);
}

function isRead(action: Action): action is Read {
  return action.kind === 'read';
}

function entryOf(action: Exclude<Action, Read>): Entry {
  if (action.kind === 'list') return { label: 'List', subject: [span(action.path ?? action.command)] };
  const { query, path, command } = action;
  const place = query !== undefined && path !== undefined ? [span(' in ', DIM), span(path)] : [];
  return { label: 'Search', subject: [span(query ?? command), ...place] };
}
