import type { Line } from '../text/line.js';
import { sanitizeBlock } from '../text/sanitize.js';
import { graphemes } from '../text/width.js';
import type { Block, Scan } from './blocks.js';
import type { MarkdownOptions } from './draw.js';
import { isUndecided, layOut } from './layout.js';
import { endBlock, scanLine, scanOverflow } from './scan.js';

interface Progress {
  /** How much of the source has been scanned. */
  offset: number;
  readonly scan: Scan;
  lastDrawn?: Block;
}

/** How far a message has settled. It holds nothing that depends on the width, and is never changed. */
export type MarkdownCursor = Readonly<Progress>;

export interface MarkdownStep {
  /** Rows that can no longer change, to follow those of earlier steps. */
  readonly settled: Line[];
  /** How the rest looks for now. */
  readonly tail: Line[];
  readonly cursor: MarkdownCursor;
}

export const MARKDOWN_START: MarkdownCursor = {
  offset: 0,
  scan: { line: 0, containers: [], filled: 0, blanks: 0, ended: [], definitions: new Map() },
};

// A longer line is broken, so that even one without end settles as it comes.
const LONGEST_LINE = 32_000;
// Half a marker would flash up as something else: a list's first `-` would underline a heading.
const ONLY_MARKERS = /^[-=`~|:*#> ]*$/;

/** Draws what `source`, which only ever grows, has gained since `cursor`. Once it has `ended`, all of it settles. */
export function advanceMarkdown(
  source: string,
  cursor: MarkdownCursor,
  options: MarkdownOptions,
  ended: boolean,
): MarkdownStep {
  const next: Progress = structuredClone(cursor);
  scanSource(source, next, ended);
  const settled = settle(next, options, ended);
  return { settled, tail: ended ? [] : preview(source, structuredClone(next), options), cursor: next };
}

function settle(progress: Progress, options: MarkdownOptions, ended: boolean): Line[] {
  const { scan, lastDrawn } = progress;
  if (ended) endBlock(scan);
  const undecided = ended ? -1 : scan.ended.findIndex((block) => isUndecided(block, scan));
  const blocks = scan.ended.splice(0, undecided < 0 ? scan.ended.length : undecided);
  progress.lastDrawn = blocks.at(-1) ?? lastDrawn;
  return layOut(blocks, lastDrawn, scan, options);
}

/** The rows that would follow if the message ended here. */
function preview(source: string, progress: Progress, options: MarkdownOptions): Line[] {
  if (!ONLY_MARKERS.test(source.slice(progress.offset))) {
    scanSource(source, progress, true);
    const { open } = progress.scan;
    if (open?.leaf.kind === 'text') open.lines.push(closeMarkup(open.lines.pop() ?? ''));
  }
  return settle(progress, options, true);
}

/** Code or bold that has begun to arrive shows in its style, not with half of its markers. */
function closeMarkup(line: string): string {
  const text = line.replace(/(?<!\S)[*`]+$/, '').trimEnd();
  if (text.split('`').length % 2 === 0) return `${text}\``;
  return text.replace(/(?<!\S)(\*\*[^\s*`][^*`]*)\*?$/, '$1**');
}

function scanSource(source: string, progress: Progress, ended: boolean): void {
  while (progress.offset < source.length) {
    const { offset, scan } = progress;
    const ahead = source.slice(offset, offset + LONGEST_LINE);
    const length = ahead.indexOf('\n') + 1 || (ahead.length === LONGEST_LINE ? breakPoint(ahead) : 0);
    if (length === 0 && !ended) return;
    const line = sanitizeBlock(ahead.slice(0, length || undefined).replace('\n', ''));
    if (offset === 0 || source[offset - 1] === '\n') scanLine(scan, line);
    else scanOverflow(scan, line);
    progress.offset += length || ahead.length;
  }
}

/** After the last space near the end of `text`, or else between two of its last graphemes. */
function breakPoint(text: string): number {
  const end = text.slice(-200);
  const space = end.lastIndexOf(' ');
  return text.length - (space < 0 ? graphemes(end).slice(-2).join('').length : end.length - space - 1);
}
