import { BOLD, GREEN, type Line, lineText, PLAIN, restyle, type Style, spaces, span } from '../text/line.js';
import { lineSlicer } from '../text/slice.js';
import type { Theme } from '../text/theme.js';
import { lineWidth, textWidth } from '../text/width.js';
import { refitRow, wrapLine } from '../text/wrap.js';
import type { Block, Container, Scan } from './blocks.js';
import { highlight } from './highlight.js';
import { inlineLines } from './inline.js';
import { marginOf } from './margin.js';
import { languageOf } from './parts.js';
import { linksFor } from './references.js';
import { tableLines } from './table.js';

export interface MarkdownOptions {
  /** The columns beside the message's gutter. */
  readonly width: number;
  readonly theme: Theme;
  /** Links to files under this folder show the path from it. */
  readonly cwd?: string;
}

const HEADINGS: Style[] = [{ bold: true, underline: true }, BOLD, { bold: true, italic: true }];
const MINOR_HEADING: Style = { italic: true };
const TASK = /^\[([ xX])\][ \t]+(?=\S)/;
// Codex leaves a tab to the terminal, whose stops count from the left of the gutter.
const TAB_STOP = 8;
const GUTTER = 2;

/** A block's own rows, without the blank ones before it. */
export function drawBlock(block: Block, scan: Scan, options: MarkdownOptions): Line[] {
  const { containers, shared } = block;
  const first = marginOf(containers, shared, options.width);
  const rest = shared < containers.length ? marginOf(containers, containers.length, options.width) : first;
  return tintQuoted(
    drawTask(block, scan, first, rest, options) ?? drawLeaf(block, scan, first, rest, options),
    containers,
  );
}

/** An item that starts with `[ ]` or `[x]` has a box, in its bullet's place or after its number. */
function drawTask(block: Block, scan: Scan, first: Line, rest: Line, options: MarkdownOptions): Line[] | undefined {
  const { leaf, lines, containers, shared } = block;
  const item = containers.at(-1);
  const found =
    leaf.kind === 'text' && item?.kind === 'item' && shared < containers.length && TASK.exec(lines[0] ?? '');
  // A screen reader says the brackets as they were written, and may not know the box.
  if (!found || options.theme.screenReader) return undefined;
  const box = span(found[1] === ' ' ? '☐ ' : '☑ ');
  const task = { ...block, lines: lines.with(0, found.input.slice(found[0].length)) };
  if (item.number !== undefined) return drawLeaf(task, scan, [...first, box], [...rest, spaces(2)], options);
  return drawLeaf(task, scan, [...lineSlicer(first)(0, lineWidth(first) - 2), box], rest, options);
}

export function tintQuoted(rows: Line[], containers: readonly Container[]): Line[] {
  return containers.some((container) => container.kind === 'quote') ? rows.map((row) => restyle(row, GREEN)) : rows;
}

function drawLeaf(block: Block, scan: Scan, first: Line, rest: Line, { width, theme, cwd }: MarkdownOptions): Line[] {
  const { leaf, lines } = block;
  const wrap = (unwrapped: Line[]): Line[] =>
    unwrapped.flatMap((line, index) => wrapLine(line, width, { first: index === 0 ? first : rest, rest }));
  const inline = (style: Style): Line[] =>
    inlineLines(lines.join('\n').trimEnd(), style, { cwd, links: linksFor(block, scan) });
  switch (leaf.kind) {
    case 'text':
      return wrap(inline(PLAIN));
    case 'heading': {
      const style = HEADINGS[leaf.level - 1] ?? MINOR_HEADING;
      const [title = [], ...more] = inline(style);
      return wrap([[span(`${'#'.repeat(leaf.level)} `, style), ...title], ...more]);
    }
    case 'rule':
      return wrap([[span('———')]]);
    case 'html':
    case 'math':
    case 'plain':
      return wrap(lines.map((line) => [span(line)]));
    case 'table': {
      const context = { width: width - lineWidth(first), theme, cwd, links: linksFor(block, scan) };
      return tableLines(lines, leaf.delimiterRow, context).map((row, index) =>
        (index === 0 ? first : rest).concat(row),
      );
    }
    default: {
      const startsItem = block.containers.slice(block.shared).some((container) => container.kind === 'item');
      return [...(startsItem ? wrapLine(first, width) : []), ...drawCode(block, rest, width, theme)];
    }
  }
}

function drawCode(block: Block, margin: Line, width: number, theme: Theme): Line[] {
  if (block.lines.length === 0) return [];
  const indent = block.leaf.kind === 'indented' ? '    ' : '';
  const column = GUTTER + lineWidth(margin);
  const code = block.lines.map((line) => expandTabs(indent + line, column)).join('\n');
  return highlight(code, languageOf(block), theme).flatMap((line) => wrapCode(margin.concat(line), width));
}

/** Codex wraps a long line of code only as it prints it, and so together with the gutter. */
function wrapCode(line: Line, width: number): Line[] {
  if (textWidth(lineText(line)) <= width) return [line];
  return refitRow([spaces(GUTTER), ...line], GUTTER + width).map((row) =>
    lineSlicer(row)(GUTTER, Number.POSITIVE_INFINITY),
  );
}

function expandTabs(line: string, startColumn: number): string {
  if (!line.includes('\t')) return line;
  let column = startColumn;
  return line.replace(/\t|[^\t]+/g, (found) => {
    const text = found === '\t' ? ' '.repeat(TAB_STOP - (column % TAB_STOP)) : found;
    column += textWidth(text);
    return text;
  });
}
