import type { CellOf } from '../run/cells.js';
import { DIM, type Line, span } from '../text/line.js';
import { callHeader, callLines, callTitle, isCompact } from './call.js';
import type { ViewContext } from './context.js';
import { displayPath } from './format.js';
import { reasonLines } from './reason.js';
import { BRANCH } from './rows.js';

const WORDING = {
  view: { running: 'Viewing Image', completed: 'Viewed Image', noun: 'image view' },
  generate: { running: 'Generating Image', completed: 'Generated Image:', noun: 'image generation' },
};

export function imageLines(cell: CellOf<'image'>, view: ViewContext): Line[] {
  const { status, action, path, prompt } = cell;
  const header = callHeader(status, callTitle(status, WORDING[action]), view);
  const details: Line[] = prompt ? [[span(prompt, DIM)]] : [];
  if (path && action === 'view') details.push([span(displayPath(path, view), DIM)]);
  if (path && action === 'generate') details.push([span('Saved to: ', DIM), span(fileUrl(path))]);
  if (isCompact(cell, view)) header.push(span(' '), ...(details[0] ?? []));
  return callLines(cell, header, view, () =>
    details.map((line): Line => BRANCH.first.concat(line)).concat(reasonLines(cell.error, view)),
  );
}

/** An address, which terminals make clickable and which wrapping leaves whole. */
function fileUrl(path: string): string {
  return path.startsWith('/') ? `file://${path.replace(/[ %#?]/g, encodeURIComponent)}` : path;
}
