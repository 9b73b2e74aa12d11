import type { Block } from './blocks.js';

// A long leaf is drawn in parts, so that its start can settle while its end is still arriving.
// Where a part ends depends only on the lines so far, which is why every chunking gives the same rows.

const SHORT_PART = 8;
const LONG_PART = 16;
const LONGEST_PART = 64;
const LONG_TEXT = 1000;
const LONGEST_TEXT = 16_000;
const TABLE_ROWS = 500;
const TABLE_CELLS = 5000;
const TABLE_TEXT = 100_000;
const HIGHLIGHTED_LINES = 2000;

const PROSE_PAIRS = [/`+/g, /\*+/g, /~~/g, /\b_|_\b/g, /[[\]]/g];
const CODE_PAIRS = [/`/g, /"""|'''/g, /(?<![\w*"'.])\/\*|\*\/(?![\w*])/g, /<!--|-->/g, /\bEOF\b/g];

/** Whether `next`, a further line of the block's leaf, goes in a new part. */
export function endsPart(block: Block, next: string): boolean {
  const { leaf, lines } = block;
  if (leaf.kind !== 'text' && leaf.kind !== 'table' && !languageOf(block)) return lines.length > 0;
  const size = lines.reduce((sum, line) => sum + line.length, 0);
  if (leaf.kind === 'table') {
    // An open table is drawn again for every frame.
    const cells = lines.length * leaf.delimiterRow.split('|').length;
    return lines.length > TABLE_ROWS || (lines.length > 1 && (cells > TABLE_CELLS || size > TABLE_TEXT));
  }
  if (lines.length >= LONGEST_PART || size >= LONGEST_TEXT) return true;
  if (leaf.kind === 'text') {
    return (
      lines.length >= LONG_PART || ((lines.length >= SHORT_PART || size >= LONG_TEXT) && paired(lines, PROSE_PAIRS))
    );
  }
  // A grammar starts afresh in each part, and does best from an unindented line.
  return lines.length >= (/^[^\s)\]}]/.test(next) ? SHORT_PART : LONG_PART) && paired(lines, CODE_PAIRS);
}

/** The language to highlight a part in. The far end of a huge fence stays plain. */
export function languageOf({ leaf, linesBefore }: Block): string | undefined {
  return leaf.kind === 'fence' && linesBefore < HIGHLIGHTED_LINES ? leaf.language : undefined;
}

/** Whether no emphasis, string or comment seems to run on past these lines. */
function paired(lines: readonly string[], marks: readonly RegExp[]): boolean {
  const text = lines.join('\n');
  return marks.every((mark) => (text.match(mark)?.length ?? 0) % 2 === 0);
}
