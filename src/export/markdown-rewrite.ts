import { type Block, type Container, LOOKAHEAD, type Scan } from '../markdown/blocks.js';
import { inlineLines } from '../markdown/inline.js';
import { splitCells } from '../markdown/leaves.js';
import { linksFor } from '../markdown/references.js';
import { endBlock, scanLine } from '../markdown/scan.js';
import { MARKDOWN_START } from '../markdown/stream.js';
import { CYAN, type Line, PLAIN, type Span, type Style } from '../text/line.js';
import { sanitizeBlock } from '../text/sanitize.js';
import { codeBlock, codeSpan, escapeText, prefixed } from './markdown-syntax.js';

const AUTOLINK = /^https?:\/\/[^\s<>|`\\]+$/i;
// With a tenth digit it would no longer be a list's marker.
const LARGEST_NUMBER = 999_999_999;
// A block takes many times the memory of its text, so a long message is written as it is read.
const BLOCKS_AT_ONCE = 1000;

/**
 * A model's Markdown, read as the terminal reads it and written afresh. No markup is passed through, so all that opens
 * is closed, HTML is text, an image is its description, and a link shows where it goes.
 */
export function rewriteMarkdown(source: string): string {
  const scan: Scan = structuredClone(MARKDOWN_START.scan);
  const pieces: string[] = [];
  let previous: Block | undefined;
  function write(blocks: readonly Block[]): void {
    const texts = blocks.map((block) => {
      const { containers, shared } = block;
      const text = prefixed(leafMarkdown(block, scan), margin(containers, shared), margin(containers));
      const isApart = previous && !touches(previous, block);
      previous = block;
      return isApart ? `${margin(containers.slice(0, shared)).trimEnd()}\n${text}` : text;
    });
    if (texts.length > 0) pieces.push(texts.join('\n'));
  }
  let waiting: Block[] = [];
  for (const line of sanitizeBlock(source).trimEnd().split('\n')) {
    scanLine(scan, line);
    if (scan.ended.length < BLOCKS_AT_ONCE) continue;
    // The latest may still grow, or get a link's definition.
    const blocks = wholeBlocks(waiting.concat(scan.ended.splice(0)));
    waiting = blocks.splice(-LOOKAHEAD - 1);
    write(blocks);
  }
  endBlock(scan);
  write(wholeBlocks(waiting.concat(scan.ended)));
  return pieces.join('\n');
}

/** The scanner hands over a long leaf in parts. Code and HTML are put together again. */
function wholeBlocks(parts: readonly Block[]): Block[] {
  const blocks: Block[] = [];
  for (const part of parts) {
    const continues = part.linesBefore > 0 && part.leaf.kind !== 'text' && part.leaf.kind !== 'table';
    if (continues) for (const line of part.lines) blocks.at(-1)?.lines.push(line);
    else blocks.push(part);
  }
  return blocks;
}

/** Whether no blank line comes between: in a long paragraph, between items, and above bullets under an item's text. */
function touches(previous: Block, { containers, shared, leaf, linesBefore }: Block): boolean {
  if (previous.leaf.kind !== 'text' || leaf.kind !== 'text') return false;
  const [ended, started] = [previous.containers[shared], containers[shared]];
  if (started?.kind !== 'item') return linesBefore > 0;
  return ended ? ended.kind === 'item' && ended.list === started.list : shared > 0 && started.number === undefined;
}

/** The markers of the containers from `shared` on, after the indentation of those before. */
function margin(containers: readonly Container[], shared = containers.length): string {
  return containers
    .map((container, depth) => {
      if (container.kind === 'quote') return '> ';
      const marker = container.number === undefined ? '- ' : `${Math.min(container.number, LARGEST_NUMBER)}. `;
      return depth < shared ? ' '.repeat(marker.length) : marker;
    })
    .join('');
}

function leafMarkdown(block: Block, scan: Scan): string {
  const { leaf, lines } = block;
  const links = linksFor(block, scan);
  const inline = (text: string): string[] => inlineLines(text, PLAIN, { links }).map(lineMarkdown).filter(Boolean);
  switch (leaf.kind) {
    case 'text':
      return inline(lines.join('\n')).join('\n') || '&nbsp;';
    case 'heading':
      return `${'#'.repeat(leaf.level)} ${inline(lines.join(' ')).join(' ')}`;
    case 'rule':
      return '***';
    case 'table': {
      const rows = lines.map((row) => splitCells(row).map((cell) => tableCell(inlineLines(cell, PLAIN, { links }))));
      return rows
        .toSpliced(1, 0, splitCells(leaf.delimiterRow))
        .map((cells) => `| ${cells.join(' | ')} |`)
        .join('\n');
    }
    default:
      return codeBlock(lines.join('\n'), leaf.kind === 'fence' ? leaf.language : undefined);
  }
}

/** A bar would end the cell even inside a code span, so such code is written as text. */
function tableCell(lines: readonly Line[]): string {
  return lineMarkdown(lines.flat().map((part) => (part.text.includes('|') ? { ...part, style: PLAIN } : part)));
}

/** Neighbours of one kind are joined first: apart, two code spans could merge, or two texts spell an address. */
function lineMarkdown(line: Line): string {
  const runs: { mark: string; text: string }[] = [];
  for (const part of line) {
    const mark = markOf(part);
    const last = runs.at(-1);
    if (last?.mark === mark && mark !== '<') last.text += part.text;
    else if (part.text !== '') runs.push({ mark, text: part.text });
  }
  return runs.map(runMarkdown).join('').trim();
}

function markOf({ text, style }: Span): string {
  if (style.underline && AUTOLINK.test(text)) return '<';
  return style.fg === CYAN.fg && text.trim() !== '' ? '`' : emphasisOf(style);
}

function emphasisOf({ bold, italic, strike }: Style): string {
  return strike ? '~~' : (bold ? '**' : '') + (italic ? '*' : '');
}

function runMarkdown({ mark, text }: { mark: string; text: string }): string {
  if (mark === '<') return `<${text}>`;
  if (mark === '`') return codeSpan(text);
  const words = text.trim();
  if (mark === '' || words === '') return escapeText(text);
  const before = text.length - text.trimStart().length;
  return text.slice(0, before) + mark + escapeText(words) + mark + text.slice(before + words.length);
}
