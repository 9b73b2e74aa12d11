import type { CellOf } from '../run/cells.js';
import { BLANK, BOLD, CYAN, DIM, type Line, onBackground, span, textLines } from '../text/line.js';
import { panelBackground } from '../text/theme.js';
import type { ViewContext } from './context.js';
import { hanging, wrapBlock } from './rows.js';

const PROMPT = hanging(span('› ', { ...BOLD, ...DIM }));

export function userLines({ text, images = [] }: CellOf<'user'>, view: ViewContext): Line[] {
  const labels = images.map((_, index) => `[Image #${index + 1}]`).filter((label) => !text.includes(label));
  const lines = labels.map((label): Line => [span(label, CYAN)]).concat(text.trim() ? textLines(text.trimEnd()) : []);
  return lines.length === 0 ? [] : onPanel(wrapBlock(lines, view.width - 1, PROMPT), view);
}

/** Rows on the tinted background, with a row of padding above and below. */
export function onPanel(rows: readonly Line[], view: ViewContext): Line[] {
  const background = panelBackground(view.theme);
  return [BLANK, ...rows, BLANK].map((row) => onBackground(row, background));
}
