import { DIM, type Line, span } from '../text/line.js';
import type { ViewContext } from './context.js';
import { BRANCH, fitRows, type Gutter, moreLines, wrapText } from './rows.js';

const INDENTED: Gutter = { first: BRANCH.rest, rest: BRANCH.rest };

/** Why a call went wrong, or what a sub-agent has to say. Its first rows say the most, so a long one loses its end. */
export function reasonLines(reason: string | undefined, view: ViewContext, gutter: Gutter = INDENTED): Line[] {
  if (!reason?.trim()) return [];
  // Codex names files by their whole path, and the rows above from the working folder.
  const text = (view.cwd ? reason.replaceAll(` ${view.cwd}/`, ' ') : reason).trim();
  const rows = wrapText(text, DIM, view.width, gutter);
  const limit = Math.max(2, view.outputLines);
  if (view.detail === 'full' || rows.length <= limit) return rows;
  const marker = [...gutter.rest, span(moreLines(rows.length - limit + 1, view), DIM)];
  return rows.slice(0, limit - 1).concat(fitRows([marker], view.width));
}
