import type { Cell, CommandCell } from '../run/cells.js';
import { hasFailed } from '../run/failure.js';
import { NO_OUTPUT, outputText } from '../run/output.js';
import { maskSecrets, maskTexts, mayHoldSecret } from '../secrets/mask.js';
import type { ViewContext } from '../view/context.js';

/** Output under a command that the user typed gets at least this many rows. */
const USER_OUTPUT_ROWS = 50;
/** Room for the start of a long token that ends in the rows that show. */
const MARGIN = 4096;
/** It may be a line of a private key whose edges do not show. */
const KEY_LINE = /[A-Za-z0-9+/]{60}/;
const MOVES_UP = /\x1b\[\d*[AFJ]/;

/** A cell with no secret in what `view` shows of it. Nearly all of a run is output that is cut, and that is not read. */
export function maskCell(cell: Cell, view: ViewContext): Cell {
  if (cell.kind === 'command') return maskCommand(cell, view, true);
  if (cell.kind !== 'explore') return maskTexts(cell);
  return { ...cell, calls: cell.calls.map((call) => maskCommand(call, view, hasFailed(call))) };
}

function maskCommand(cell: CommandCell, view: ViewContext, showsOutput: boolean): CommandCell {
  const isWhole = view.detail === 'full';
  const output = isWhole || (showsOutput && mayShowSecret(cell, view)) ? maskTexts(cell.output) : cell.output;
  return { ...maskTexts({ ...cell, output: NO_OUTPUT }), output };
}

export function outputRowsOf({ byUser }: CommandCell, { outputLines }: ViewContext): number {
  return byUser ? Math.max(USER_OUTPUT_ROWS, outputLines) : outputLines;
}

function mayShowSecret(cell: CommandCell, view: ViewContext): boolean {
  const text = outputText(cell.output);
  // Output that moves the cursor up can leave any of its lines at an end.
  if (text.includes('\x1b') && MOVES_UP.test(text)) return true;
  const rows = outputRowsOf(cell, view);
  // The rows are shared between the two ends, except that a running command shows only its end.
  const lines = cell.status === 'running' ? rows : Math.ceil(rows / 2);
  let [headEnd, tailStart] = [0, text.length - 1];
  for (let row = 0; row < lines && headEnd < tailStart; row++) {
    headEnd = text.indexOf('\n', headEnd) + 1 || text.length;
    tailStart = text.lastIndexOf('\n', tailStart - 1);
  }
  const room = rows * view.width + MARGIN;
  const ends = headEnd < tailStart ? text.slice(0, headEnd) + text.slice(tailStart) : text;
  // Controls take no room, so with them there is no telling how much of a long line shows.
  const isClipped = ends.length > 2 * room && !ends.includes('\r') && !ends.includes('\x1b');
  const clip = (line: string): string =>
    line.length > 2 * room ? `${line.slice(0, room)}\n${line.slice(-room)}` : line;
  const shown = isClipped ? ends.split('\n').map(clip).join('\n') : ends;
  return mayHoldSecret(shown) && (KEY_LINE.test(shown) || maskSecrets(shown) !== shown);
}
