import type { ReasoningItem } from '../protocol/items.js';

const TITLE_LINES = /^[ \t]*\*\*([^*\n]+)\*\*[ \t]*$/gm;
const BOLD = /\*\*([^*\n]+)\*\*/;

/** What the status row calls this reasoning: its last title, or else its first bold words. */
export function reasoningTitle(text: string): string | undefined {
  const found = Array.from(text.matchAll(TITLE_LINES)).at(-1) ?? BOLD.exec(text);
  return found?.[1]?.trim() || undefined;
}

/** What history shows of it: the text after its title. Titles alone, or text with no title, give nothing. */
export function reasoningBody(text: string): string {
  const title = BOLD.exec(text);
  const body = title ? text.slice(title.index + title[0].length).trim() : '';
  return body.replace(TITLE_LINES, '').trim() === '' ? '' : body;
}

/** The body of a summary, and then the reasoning itself where the user has asked for that. */
export function shownReasoning({ text, raw }: ReasoningItem, summary: string = reasoningBody(text)): string {
  return raw ? `${summary}\n\n${raw}`.trim() : summary;
}
