import type { CellOf } from '../run/cells.js';
import { appendOutput, NO_OUTPUT } from '../run/output.js';
import { DIM, type Line, span, textLines } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import { callHeader, callTitle, isCompact } from './call.js';
import type { ViewContext } from './context.js';
import { cutOutputLines, wholeOutputLines } from './output.js';
import { reasonLines } from './reason.js';
import { BRANCH, CONTINUATION, wrapBlock } from './rows.js';

const WORDING = { running: 'Running a script', completed: 'Ran a script', noun: 'script' };

/** One row that names the script's tools, then its error or output. Only the full view has its JavaScript. */
export function scriptLines(cell: CellOf<'script'>, view: ViewContext): Line[] {
  const { status, tools, source, error } = cell;
  const header = callHeader(status, callTitle(status, WORDING), view);
  if (tools.length > 0) header.push(span(` · ${tools.join(', ')}`, DIM));
  const title = truncateLine(header, view.width);
  if (isCompact(cell, view)) return [title];
  const isFull = view.detail === 'full';
  const code = isFull ? textLines(source.trim()) : [];
  const output = appendOutput(NO_OUTPUT, cell.output ?? '');
  const printed = isFull ? wholeOutputLines(output, view) : cutOutputLines(output, view.outputLines, false, view);
  return [title].concat(
    wrapBlock(code, view.width, { first: CONTINUATION, rest: CONTINUATION }),
    cell.output ? printed : [],
    reasonLines(error, view, cell.output ? undefined : BRANCH),
  );
}
