import { BOLD, DIM, type Line, lineText, span } from '../text/line.js';
import { paintLine } from '../text/paint.js';
import { wrapLine } from '../text/wrap.js';
import { cellLines } from '../view/cell.js';
import type { ViewContext } from '../view/context.js';
import { hanging } from '../view/rows.js';
import type { Format } from './format.js';
import { MISSING_AGENT } from './sections.js';
import { drawSummary } from './summary.js';
import { drawVerdict } from './verdict.js';

/** The rows that a terminal would show, without padding. With no colour there is no escape code at all. */
export function textFormat(hyperlinks = false): Format {
  const print = (lines: readonly Line[], view: ViewContext): string => printLines(lines, view, hyperlinks);
  return {
    cell: (cell, view) => print(cellLines(cell.kind === 'header' ? { ...cell, readOnly: true } : cell, view), view),
    agentHeading({ name, missing }, view) {
      const heading = [span(`Sub-agent ${name}`, BOLD), span(missing ? `: ${MISSING_AGENT}` : '', DIM)];
      return print(wrapLine(heading, view.width, hanging(span('── ', DIM))), view);
    },
    verdict: (verdict, view) => print([drawVerdict(verdict, view.width)], view),
    summary: (report, view) => [print(drawSummary(report, view), view)],
  };
}

export function printLines(lines: readonly Line[], { theme }: ViewContext, hyperlinks = false): string {
  let text = '';
  let gap = '';
  for (const line of lines) {
    const plain = lineText(line).trimEnd();
    if (plain !== '') {
      text += gap + (theme.depth === 1 ? plain : paintLine(line, theme.depth, hyperlinks));
      gap = '';
    }
    if (text !== '') gap += '\n';
  }
  return text;
}
