import type { CommandCell, TerminalCell } from '../run/cells.js';
import { outputText } from '../run/output.js';
import { ansiLines } from '../text/ansi.js';
import { BLANK, BOLD, CYAN, DIM, type Line, lineText, MAGENTA, PLAIN, type Style, span } from '../text/line.js';
import { fittingLength } from '../text/width.js';
import { callLines } from './call.js';
import type { ViewContext } from './context.js';
import { BRANCH, fitRows, hanging, withGutter, wrapText } from './rows.js';

const MOST_LISTED = 16;
const COMMAND_COLUMNS = 80;
const RECENT_LINES = 3;
// The recent lines are looked for in this many of the output's last characters.
const RECENT_LENGTH = 16_384;
const CUT_MARK = ' [...]';

/** The model wrote to a background terminal, or waited on it. */
export function terminalLines(cell: TerminalCell, view: ViewContext): Line[] {
  const { command, input } = cell;
  const title =
    input === ''
      ? [span('• Waited for background terminal', BOLD)]
      : [span('↳ ', DIM), span('Interacted with background terminal', BOLD)];
  const header = command ? [...title, span(` · ${command}`, DIM)] : title;
  const typed = input.replace(/\r?\n$/, '').replace(/[\x00-\x08\x0b\x0c\x0e-\x1f]/g, caretNotation);
  return callLines(cell, header, view, () => (input === '' ? [] : wrapText(typed, PLAIN, view.width, BRANCH)));
}

/** What `/ps` prints. */
export function terminalListLines(terminals: readonly CommandCell[], view: ViewContext): Line[] {
  const entries = terminals.slice(0, MOST_LISTED).flatMap((terminal) => entryLines(terminal, view.width));
  const more = terminals.length - MOST_LISTED;
  if (more > 0) entries.push([span(`  • ... and ${more} more running`, DIM)]);
  if (terminals.length === 0) entries.push([span('  • No background terminals running.', { italic: true })]);
  return fitRows([[span('/ps', MAGENTA)], BLANK, [span('Background terminals', BOLD)], BLANK, ...entries], view.width);
}

/** Ctrl+C is worth seeing, and would otherwise be dropped as a control. */
function caretNotation(control: string): string {
  return `^${String.fromCharCode(control.charCodeAt(0) + 64)}`;
}

function entryLines({ command, output }: CommandCell, width: number): Line[] {
  const [first = '', second] = command.trim().split('\n', 2);
  const recent = ansiLines(outputText(output).slice(-RECENT_LENGTH))
    .map((line) => lineText(line).trimEnd())
    .filter(Boolean)
    .slice(-RECENT_LINES)
    .map((text) => clipped(text, DIM, width - 6, false));
  const title = clipped(first, CYAN, Math.min(width - 4, COMMAND_COLUMNS + CUT_MARK.length), second !== undefined);
  return [[span('  • ', DIM), ...title], ...withGutter(recent, hanging(span('    ↳ ', DIM)))];
}

function clipped(source: string, style: Style, room: number, continues: boolean): Line {
  const { text } = span(source);
  if (!continues && fittingLength(text, 0, room) === text.length) return [span(text, style)];
  return [span(text.slice(0, fittingLength(text, 0, room - CUT_MARK.length)), style), span(CUT_MARK, DIM)];
}
