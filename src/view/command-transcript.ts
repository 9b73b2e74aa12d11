import type { CommandCell } from '../run/cells.js';
import { NO_OUTPUT, outputText } from '../run/output.js';
import { ansiLines, plainOutput } from '../text/ansi.js';
import { BLANK, DIM, type Line, lineText, MAGENTA, span, verbatimLines } from '../text/line.js';
import { wrapLine } from '../text/wrap.js';
import { CUT_SHORT, FAILURE, SUCCESS } from './call.js';
import { highlightScript, leftSandbox, UNSANDBOXED } from './command.js';
import type { ViewContext } from './context.js';
import { formatDuration } from './format.js';
import { BRANCH, fitRows, wrapBlock } from './rows.js';

/** A command in full: all of its script, all of its output that was kept, and how it ended. */
export function commandTranscriptLines(cell: CommandCell, view: ViewContext): Line[] {
  const result = leftSandbox(cell) ? [...resultLine(cell), span(` • ${UNSANDBOXED}`, DIM)] : resultLine(cell);
  return promptLines(cell, view).concat(
    fullOutputLines(outputText(cell.output), view),
    result.length > 0 ? fitRows([result], view.width) : [],
  );
}

/** The same without styles, and with the output's tabs kept. */
export function rawCommandLines(cell: CommandCell, view: ViewContext): Line[] {
  const rows = commandTranscriptLines({ ...cell, output: NO_OUTPUT }, view).map((row): Line => [span(lineText(row))]);
  const output = plainOutput(outputText(cell.output));
  const ending = rows.splice(promptLines(cell, view).length);
  return rows.concat(output === '' ? [] : verbatimLines(output.replace(/\n$/, '')), ending);
}

export function promptLines({ command }: CommandCell, view: ViewContext): Line[] {
  const lines = highlightScript(command.trimEnd(), view);
  return wrapBlock(lines.length > 0 ? lines : [BLANK], view.width, { first: [span('$ ', MAGENTA)], rest: BRANCH.rest });
}

export function fullOutputLines(text: string, view: ViewContext): Line[] {
  return ansiLines(text).flatMap((line) => wrapLine(line, view.width));
}

/** Empty while the command runs. */
export function resultLine({ status, exitCode, durationMs }: CommandCell): Line {
  if (status === 'running') return BLANK;
  const duration = durationMs === undefined ? [] : [span(` • ${formatDuration(durationMs)}`, DIM)];
  if (status !== 'completed' && status !== 'failed') return [span(CUT_SHORT[status], DIM), ...duration];
  if (status === 'completed' && exitCode === undefined) return [span('Exit code not recorded', DIM), ...duration];
  if (status === 'completed' && exitCode === 0) return [span('✓', SUCCESS), ...duration];
  return [span('✗', FAILURE), span(exitCode ? ` (${exitCode})` : ''), ...duration];
}
