import { highlight } from '../markdown/highlight.js';
import type { CallStatus } from '../protocol/items.js';
import type { CommandCell } from '../run/cells.js';
import { hasFailed } from '../run/failure.js';
import { BLANK, DIM, type Line, span } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import { lineWidth } from '../text/width.js';
import { wrapLine } from '../text/wrap.js';
import { CUT_SHORT, callHeader, isCompact, SUCCESS } from './call.js';
import type { ViewContext } from './context.js';
import { cutOutputLines, wholeOutputLines } from './output.js';
import { BRANCH, CONTINUATION, firstLine, fitRows, moreLines, SPACE } from './rows.js';

export const UNSANDBOXED = 'outside the sandbox';

const CONTINUATION_ROWS = 2;
const USER_OUTPUT_ROWS = 50;
// With fewer columns than this left beside its title, a command starts on the next row.
const LEAST_ROOM = 8;

export function commandLines(cell: CommandCell, view: ViewContext): Line[] {
  const failed = hasFailed(cell);
  const title = callHeader(outcomeOf(cell, failed), titleOf(cell), view, cell.exitCode === 0 ? SUCCESS : DIM);
  if (isCompact(cell, view)) {
    const [script = BLANK] = highlightScript(firstLine(cell.command), view);
    return [truncateLine([...title, SPACE, ...script], view.width)];
  }
  const header = fitRows(headerRows(title, cell.command, view), view.width);
  const noted = leftSandbox(cell) ? withNote(header, `(${UNSANDBOXED})`, CONTINUATION, view.width) : header;
  return (failed ? withExitCode(noted, cell, CONTINUATION, view.width) : noted).concat(outputRows(cell, view));
}

export function leftSandbox({ unsandboxed = false, status }: CommandCell): boolean {
  return unsandboxed && (status === 'completed' || status === 'failed' || status === 'background');
}

export function highlightScript(script: string, view: ViewContext): Line[] {
  return highlight(script, 'bash', view.theme);
}

export function withExitCode(rows: Line[], { exitCode }: CommandCell, gutter: Line, width: number): Line[] {
  return withNote(rows, exitCode ? `(exit ${exitCode})` : '(failed)', gutter, width);
}

/** Ends the last row that has room in `note`. If none has, the note gets a row of its own after `gutter`. */
function withNote(rows: Line[], note: string, gutter: Line, width: number): Line[] {
  const index = rows.findLastIndex((row) => lineWidth(row) + note.length < width);
  const row = rows[index];
  if (row) return rows.with(index, [...row, span(` ${note}`, DIM)]);
  return rows.concat(wrapLine([span(note, DIM)], width, { first: gutter, rest: gutter }));
}

/** A search without a match is called `failed` by Codex, and is not. */
function outcomeOf({ status }: CommandCell, failed: boolean): CallStatus {
  if (failed) return 'failed';
  return status === 'failed' ? 'completed' : status;
}

function titleOf({ status, byUser, resultOf }: CommandCell): string {
  if (status === 'interrupted' && resultOf !== undefined) return 'Stopped';
  if (status === 'running') return 'Running';
  if (status === 'completed' || status === 'failed') return byUser ? 'You ran' : 'Ran';
  return CUT_SHORT[status];
}

function headerRows(title: Line, command: string, view: ViewContext): Line[] {
  const limit = view.detail === 'full' ? Number.POSITIVE_INFINITY : CONTINUATION_ROWS;
  const beside = view.width - lineWidth(title) - 1;
  const below = view.width - lineWidth(CONTINUATION);
  const lines = scriptLines(command, limit + 1, view);
  // The first line keeps its narrower width as it overflows, as in Codex.
  const [first = BLANK, ...rest] = (beside < LEAST_ROOM ? [BLANK, ...lines] : lines).flatMap((line, index) =>
    wrapLine(line, index === 0 ? beside : below, { hyphens: false }),
  );
  const shown = rest.slice(0, limit);
  if (rest.length > limit) shown.push([span(moreLines(rest.length - limit, {}), DIM)]);
  return [first.length > 0 ? [...title, SPACE, ...first] : title, ...shown.map((row) => CONTINUATION.concat(row))];
}

/** A script's lines. Those past the first `shown` are only counted, so they stay plain. */
function scriptLines(command: string, shown: number, view: ViewContext): Line[] {
  const lines = command.replace(/\r?\n$/, '').split('\n');
  const highlighted = highlightScript(lines.slice(0, shown).join('\n'), view);
  return lines.map((line, index) => highlighted[index] ?? [span(line)]);
}

function outputRows({ status, exitCode, output, byUser }: CommandCell, view: ViewContext): Line[] {
  if (output.head === '') {
    // Where not even the exit code was recorded, there may have been output.
    const isKnown = status === 'failed' || (status === 'completed' && exitCode !== undefined);
    return isKnown ? [[...BRANCH.first, span('(no output)', DIM)]] : [];
  }
  if (view.detail === 'full') return wholeOutputLines(output, view);
  const limit = byUser ? Math.max(USER_OUTPUT_ROWS, view.outputLines) : view.outputLines;
  return cutOutputLines(output, limit, status === 'running', view);
}
