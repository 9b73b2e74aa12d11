import type { MarkdownOptions } from '../markdown/draw.js';
import { renderMarkdown } from '../markdown/render.js';
import type { CellOf } from '../run/cells.js';
import { shownReasoning } from '../run/reasoning.js';
import { BLANK, DIM, type Line, restyle } from '../text/line.js';
import type { ViewContext } from './context.js';
import { BULLETED } from './rows.js';

export function messageLines({ text }: CellOf<'message'>, view: ViewContext): Line[] {
  return messageRows(renderMarkdown(text, markdownOptions(view)), true);
}

/** History shows what follows the title, since the status row has shown that. The full view shows it all. */
export function reasoningLines(cell: CellOf<'reasoning'>, view: ViewContext): Line[] {
  const source = shownReasoning(cell, view.detail === 'full' ? cell.text : undefined);
  if (source === '') return [];
  const body = renderMarkdown(source, markdownOptions(view)).map((line) => restyle(line, { ...DIM, italic: true }));
  return messageRows(body, true);
}

/** Puts rendered Markdown behind a message's gutter. Only a message's first piece has the bullet. */
export function messageRows(body: readonly Line[], isFirst: boolean): Line[] {
  return body.map((row, index) => {
    if (isFirst && index === 0) return BULLETED.first.concat(row);
    return row.length === 0 ? BLANK : BULLETED.rest.concat(row);
  });
}

export function markdownOptions({ width, theme, cwd }: ViewContext): MarkdownOptions {
  return { width: width - 2, theme, cwd };
}
