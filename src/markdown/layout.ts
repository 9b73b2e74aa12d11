import { BLANK, type Line } from '../text/line.js';
import { wrapLine } from '../text/wrap.js';
import { type Block, type Container, type List, LOOKAHEAD, type Scan } from './blocks.js';
import { drawBlock, type MarkdownOptions, tintQuoted } from './draw.js';
import { marginOf } from './margin.js';
import { mayRefer } from './references.js';

/** The rows of `blocks` and the blank rows before each, following on from `before`. */
export function layOut(
  blocks: readonly Block[],
  before: Block | undefined,
  scan: Scan,
  options: MarkdownOptions,
): Line[] {
  const rows: Line[] = [];
  let previous = before;
  let previousRows: Line[] | undefined;
  const wraps = (block: Block): boolean => (previousRows ?? drawBlock(block, scan, options)).length > 1;
  for (const block of blocks) {
    for (const depth of previous ? gapsBetween(previous, block, wraps) : []) {
      rows.push(blankRow(block.containers.slice(0, depth), options.width));
    }
    previous = block;
    previousRows = drawBlock(block, scan, options);
    for (const row of previousRows) rows.push(row);
  }
  return rows;
}

/** Whether lines still to come could change how an ended block is drawn. */
export function isUndecided(block: Block, scan: Scan): boolean {
  if (scan.line >= block.endedAt + LOOKAHEAD) return false;
  const list = tightListOf(block);
  const mayLoosen = list && scan.containers.some((container) => container.kind === 'item' && container.list === list);
  return mayLoosen || mayRefer(block);
}

/** One entry for each blank row before `block`: how many of its containers that row is inside. */
function gapsBetween(previous: Block, block: Block, wraps: (block: Block) => boolean): number[] {
  const { containers, shared, leaf } = block;
  if (block.linesBefore > 0 && leaf.kind !== 'table') return [];
  const gaps = standsApart(block) ? [containers.length] : [];
  const started = containers[shared];
  const ended = previous.containers[shared];
  if (started?.kind === 'item' && ended?.kind === 'item' && started.list === ended.list) {
    const isTall = previous.shared > shared || standsApart(previous) || wraps(previous);
    return isTall ? [shared, ...gaps] : gaps;
  }
  if (started?.kind === 'item' && containers.slice(0, shared).some(({ kind }) => kind === 'item')) return gaps;
  if (!started && (standsApart(block) || leaf.kind === 'html')) return gaps;
  const touchesText = (previous.leaf.kind === 'text' && !ended) || (leaf.kind === 'text' && !started);
  return touchesText && tightListOf(block) ? gaps : [shared, ...gaps];
}

/** Code and rules have a blank row above them wherever they are. */
function standsApart({ leaf: { kind } }: Block): boolean {
  return kind === 'fence' || kind === 'indented' || kind === 'rule';
}

/** The list of the item that `block` continues, if it is tight and so keeps the block close to the item's text. */
function tightListOf(block: Block): List | undefined {
  const parent = block.containers[block.shared - 1];
  const started = block.containers[block.shared];
  if (parent?.kind !== 'item' || started?.kind === 'item' || block.linesBefore > 0) return undefined;
  if (!started && standsApart(block)) return undefined;
  return (parent.list.looseAt ?? Number.POSITIVE_INFINITY) > block.endedAt + LOOKAHEAD ? parent.list : undefined;
}

function blankRow(containers: readonly Container[], width: number): Line {
  if (containers.every(({ kind }) => kind === 'item')) return BLANK;
  return tintQuoted(wrapLine(marginOf(containers, containers.length, width), width), containers)[0] ?? BLANK;
}
