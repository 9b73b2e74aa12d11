import type { Answer } from '../protocol/items.js';
import type { CellOf } from '../run/cells.js';
import { BLANK, BOLD, CYAN, DIM, type Line, onBackground, span, textLines } from '../text/line.js';
import { panelBackground } from '../text/theme.js';
import type { ViewContext } from './context.js';
import { hanging, wrapBlock } from './rows.js';

const PROMPT = hanging(span('› ', { ...BOLD, ...DIM }));

export function userLines({ text, images = [], answers }: CellOf<'user'>, view: ViewContext): Line[] {
  const typed = text.trim() ? textLines(text.trimEnd()) : [];
  const labels = images.map((_, index) => `[Image #${index + 1}]`).filter((label) => !text.includes(label));
  const lines = labels.map((label): Line => [span(label, CYAN)]).concat(answers?.flatMap(answerLines) ?? typed);
  return lines.length === 0 ? [] : onPanel(wrapBlock(lines, view.width - 1, PROMPT), view);
}

function answerLines({ question, answer }: Answer): Line[] {
  return (question ? textLines(`Re: ${question}`, DIM) : []).concat(textLines(answer));
}

/** Rows on the tinted background, with a row of padding above and below. */
export function onPanel(rows: readonly Line[], view: ViewContext): Line[] {
  const background = panelBackground(view.theme);
  return [BLANK, ...rows, BLANK].map((row) => onBackground(row, background));
}
