import type { CellOf } from '../run/cells.js';
import { type Line, span } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import { wrapLine } from '../text/wrap.js';
import { callHeader, callTitle, isCompact } from './call.js';
import type { ViewContext } from './context.js';
import { BULLETED } from './rows.js';

const WORDING = { running: 'Searching the web', completed: 'Searched the web', noun: 'web search' };

export function webSearchLines(cell: CellOf<'webSearch'>, view: ViewContext): Line[] {
  const { status, detail } = cell;
  const header = callHeader(status, callTitle(status, WORDING), view);
  if (detail) header.push(span(status === 'running' ? ` ${detail}` : ` for ${detail}`));
  return isCompact(cell, view)
    ? [truncateLine(header, view.width)]
    : wrapLine(header, view.width, { rest: BULLETED.rest });
}
