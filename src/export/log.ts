import { type Line, lineText } from '../text/line.js';
import { paintLine } from '../text/paint.js';
import { cellLines } from '../view/cell.js';
import type { ViewContext } from '../view/context.js';
import type { Format } from './format.js';
import { drawSummary } from './summary.js';
import { verdictLine } from './verdict.js';

/** The rows that a terminal would show, without padding. With no colour there is no escape code at all. */
export const textFormat: Format = {
  cell: (cell, view) => printLines(cellLines(cell.kind === 'header' ? { ...cell, readOnly: true } : cell, view), view),
  verdict: (run, view) => printLines([verdictLine(run, view.width)], view),
  summary: (summary, view) => printLines(drawSummary(summary, view), view),
};

export function printLines(lines: readonly Line[], { theme }: ViewContext): string {
  let text = '';
  let gap = '';
  for (const line of lines) {
    const plain = lineText(line).trimEnd();
    if (plain !== '') {
      text += gap + (theme.depth === 1 ? plain : paintLine(line, theme.depth));
      gap = '';
    }
    if (text !== '') gap += '\n';
  }
  return text;
}
