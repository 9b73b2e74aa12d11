import { BLANK, DIM, type Line, span, textLines } from '../text/line.js';
import { sanitizeBlock } from '../text/sanitize.js';
import { graphemes } from '../text/width.js';
import { wrapLine } from '../text/wrap.js';
import type { Block, Scan } from './blocks.js';
import { type Budget, charge, FULL_BUDGET } from './budget.js';
import type { MarkdownOptions } from './draw.js';
import { isUndecided, layOut } from './layout.js';
import { endBlock, scanLine, scanOverflow, scanPlain } from './scan.js';

interface Progress {
  /** How much of the source has been scanned. */
  offset: number;
  readonly scan: Scan;
  readonly budget: Budget;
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
  budget: FULL_BUDGET,
  scan: { line: 0, containers: [], filled: 0, blanks: 0, ended: [], definitions: new Map() },
};

// A longer line is broken, so that even one without end settles as it comes.
const LONGEST_LINE = 32_000;
const LINES_AT_ONCE = 1000;
const KEPT_END = 4000;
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
  const settled: Line[] = [];
  // Blocks are drawn as they end, so that those of a long message are never all held at once.
  for (let more = true; more; ) {
    more = scanSource(source, next, ended);
    for (const row of settle(next, options, !more && ended)) settled.push(row);
  }
  if (ended) return { settled: settled.concat(endOfCutText(source, next, options)), tail: [], cursor: next };
  const tail = preview(source, structuredClone(next), options);
  return { settled, tail: tail.concat(endOfCutText(source, next, options)), cursor: next };
}

/** Past the budget, how much is left out, and then the last lines. */
function endOfCutText(source: string, { budget, offset }: Progress, { width }: MarkdownOptions): Line[] {
  if (budget.form !== 'cut') return [];
  const last = source.slice(Math.max(offset, source.length - KEPT_END));
  const omitted = source.length - last.length - offset;
  const end = omitted > 0 ? last.slice(last.trimEnd().indexOf('\n') + 1).replace(/^[\udc00-\udfff]/, '') : last;
  const count = (source.length - end.length - offset).toLocaleString('en-US');
  const notice = omitted > 0 ? [BLANK, [span(`… ${count} characters are not shown`, DIM)], BLANK] : [];
  return [...notice, ...textLines(end.trimEnd())].flatMap((line) => wrapLine(line, width));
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
  // A screen reader would read a line out again each time that it grew.
  if (
    !options.theme.screenReader &&
    !ONLY_MARKERS.test(source.slice(progress.offset, progress.offset + LONGEST_LINE))
  ) {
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

/** Scans some lines, and says whether there are more. */
function scanSource(source: string, progress: Progress, ended: boolean): boolean {
  const { scan, budget } = progress;
  for (let lines = 0; progress.offset < source.length && budget.form !== 'cut'; lines++) {
    if (lines === LINES_AT_ONCE) return true;
    const { offset } = progress;
    const ahead = source.slice(offset, offset + LONGEST_LINE);
    const length = ahead.indexOf('\n') + 1 || (ahead.length === LONGEST_LINE ? breakPoint(ahead) : 0);
    if (length === 0 && !ended) return false;
    const line = sanitizeBlock(ahead.slice(0, length || undefined).replace('\n', ''));
    charge(budget, line, scan);
    if (budget.form !== 'markdown') scanPlain(scan, line);
    else if (offset === 0 || source[offset - 1] === '\n') scanLine(scan, line);
    else scanOverflow(scan, line);
    progress.offset += length || ahead.length;
  }
  return false;
}

/** After the last space near the end of `text`, or else between two of its last graphemes. */
function breakPoint(text: string): number {
  const end = text.slice(-200);
  const space = end.lastIndexOf(' ');
  return text.length - (space < 0 ? graphemes(end).slice(-2).join('').length : end.length - space - 1);
}
