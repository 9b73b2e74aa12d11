import type { Block, Container, Scan } from './blocks.js';
import { CODE_INDENT, continueContainers, indentOf, isBlank, outdent, startContainers } from './containers.js';
import { closesFence, endsInHeader, type LeafStart, leafStart, startsTable, underlinedHeading } from './leaves.js';
import { endsPart } from './parts.js';
import { mayRefer, takeDefinition } from './references.js';

// CommonMark's block structure, a line at a time. marked's block lexer cannot resume inside a list or a quote,
// and recurses on nesting; this can stop after any line, and takes linear time.

const LONGEST_MARKDOWN_FENCE = 200;
const LONGEST_FORMULA = 100;

export function scanLine(scan: Scan, line: string): void {
  scan.line++;
  const outer = continueContainers(scan.containers, line);
  const depth = outer.containers.length;
  const inside = depth === scan.containers.length ? scan.open : undefined;
  if (inside && takeVerbatim(scan, inside, outer.rest, line)) return;
  if (isBlank(outer.rest)) {
    if (inside?.leaf.kind !== 'indented') endBlock(scan);
    enter(scan, outer.containers, depth);
    scan.blanks++;
    return;
  }
  if (inside?.leaf.kind === 'text' && reshapeParagraph(scan, inside, outer.rest)) return;
  const { containers, rest } = startContainers(outer, scan.containers[depth], inside?.leaf.kind === 'text');
  const continuable = containers.length === depth && (scan.open?.leaf.kind === 'text' || inside?.leaf.kind === 'table');
  const start = isBlank(rest) ? undefined : leafStart(rest, continuable);
  if (continuable && !start) {
    addLine(scan, rest.trimStart());
    return;
  }
  endBlock(scan);
  if (scan.blanks > 0) loosenList(scan, containers, depth);
  enter(scan, containers, depth);
  scan.blanks = 0;
  if (start) startBlock(scan, start);
  else if (!isBlank(rest) && !takeDefinition(scan, rest)) startBlock(scan, paragraph(rest));
}

/** Takes a further piece of a line that was too long to scan at once. */
export function scanOverflow(scan: Scan, text: string): void {
  if (scan.open) addLine(scan, text);
  else startBlock(scan, paragraph(text));
}

/** Takes a line, or a piece of one, as text with no markup. */
export function scanPlain(scan: Scan, text: string): void {
  scan.line++;
  if (scan.open?.leaf.kind === 'plain') {
    addLine(scan, text);
    return;
  }
  endBlock(scan);
  enter(scan, [], 0);
  startBlock(scan, { leaf: { kind: 'plain' }, lines: [text] });
}

export function endBlock(scan: Scan): void {
  const { open } = scan;
  if (!open) return;
  open.endedAt = scan.line;
  scan.ended.push(open);
  if (scan.firstReference === undefined && mayRefer(open)) scan.firstReference = scan.line;
  scan.open = undefined;
  scan.fenced = undefined;
}

function paragraph(line: string): LeafStart {
  return { leaf: { kind: 'text' }, lines: [line.trimStart()] };
}

function startBlock(scan: Scan, { leaf, lines }: LeafStart, linesBefore = 0): void {
  scan.open = { leaf, lines, containers: scan.containers, shared: scan.filled, linesBefore, endedAt: scan.line };
  scan.filled = scan.containers.length;
  if (leaf.kind === 'fence' && linesBefore === 0 && /^(?:md|markdown)$/i.test(leaf.language ?? '')) scan.fenced = [];
  if (leaf.kind === 'heading' || leaf.kind === 'rule' || (leaf.kind === 'math' && !leaf.end)) endBlock(scan);
  if (leaf.kind === 'html' && leaf.end?.test(lines[0] ?? '')) endBlock(scan);
}

function addLine(scan: Scan, line: string): void {
  const { open } = scan;
  if (!open || scan.fenced || !endsPart(open, line)) {
    open?.lines.push(line);
    return;
  }
  endBlock(scan);
  const header = open.leaf.kind === 'table' ? open.lines.slice(0, 1) : [];
  startBlock(scan, { leaf: open.leaf, lines: [...header, line] }, open.linesBefore + open.lines.length);
}

function enter(scan: Scan, containers: readonly Container[], kept: number): void {
  scan.containers = containers;
  scan.filled = Math.min(scan.filled, kept);
}

/** A blank line came before this one: either between two items, or between two blocks of one item. */
function loosenList(scan: Scan, containers: readonly Container[], depth: number): void {
  const [left, entered] = [scan.containers[depth], containers[depth]];
  const isSibling = left?.kind === 'item' && entered?.kind === 'item' && left.list === entered.list;
  const item = isSibling ? entered : containers[depth - 1];
  if (item?.kind === 'item') item.list.looseAt ??= scan.line;
}

/** Gives a line to open code, HTML or a formula, inside which no marker counts. Says whether it was taken. */
function takeVerbatim(scan: Scan, { leaf, linesBefore }: Block, rest: string, line: string): boolean {
  if (leaf.kind === 'fence') {
    if (closesFence(rest, leaf.marker)) closeFence(scan);
    else addLine(scan, outdent(rest, leaf.indent));
    if (scan.fenced && scan.fenced.push(line) > LONGEST_MARKDOWN_FENCE) scan.fenced = undefined;
    return true;
  }
  // A formula that is never closed must not take the rest of the message with it.
  if (leaf.kind === 'math' && (linesBefore > LONGEST_FORMULA || /^\s*(?:```|#+ )/.test(rest))) return false;
  if (
    (leaf.kind === 'html' || leaf.kind === 'math') &&
    (!isBlank(rest) || (leaf.kind === 'html' ? leaf.end : leaf.spansBlanks))
  ) {
    addLine(scan, rest);
    if (leaf.end?.test(rest)) endBlock(scan);
    return true;
  }
  if (leaf.kind !== 'indented' || isBlank(rest) || indentOf(rest) < CODE_INDENT) return false;
  for (; scan.blanks > 0; scan.blanks--) addLine(scan, '');
  addLine(scan, outdent(rest, CODE_INDENT));
  return true;
}

/** Models often put a table in a `markdown` fence. Such a fence is read as if it were not there. */
function closeFence(scan: Scan): void {
  const { open, fenced } = scan;
  if (!fenced || !open?.lines.some((line, index, lines) => startsTable(lines[index - 1] ?? '', line))) {
    endBlock(scan);
    return;
  }
  scan.open = undefined;
  scan.fenced = undefined;
  scan.filled = open.shared;
  for (const line of fenced) scanLine(scan, line);
}

/** Turns an open paragraph into a heading, or its last line into a table's header, if `line` says so. */
function reshapeParagraph(scan: Scan, open: Block, line: string): boolean {
  const heading = underlinedHeading(line);
  if (!heading && !endsInHeader(open, line)) return false;
  const lines = open.lines.splice(heading ? 0 : -1);
  if (open.lines.length > 0) endBlock(scan);
  else scan.filled = open.shared;
  startBlock(scan, { leaf: heading ?? { kind: 'table', delimiterRow: line }, lines });
  return true;
}
