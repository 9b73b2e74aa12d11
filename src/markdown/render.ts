import type { Line } from '../text/line.js';
import type { MarkdownOptions } from './draw.js';
import { advanceMarkdown, MARKDOWN_START } from './stream.js';

/** The rows of a whole message, without its gutter. */
export function renderMarkdown(source: string, options: MarkdownOptions): Line[] {
  return advanceMarkdown(source, MARKDOWN_START, options, true).settled;
}
