import type { Container } from './blocks.js';

export const RULE = /^ {0,3}([-*_])(?:[ \t]*\1){2}(?:[ \t]|\1)*$/;
export const CODE_INDENT = 4;
const QUOTE = /^ {0,3}>[ \t]?/;
const ITEM = /^ {0,3}(?:([-+*])|(\d{1,9})([.)]))(?=[ \t]|$)/;
// Markers any deeper are drawn as text.
const DEEPEST = 24;

/** A line's containers, and what is left of it inside them. */
export interface Nesting {
  readonly containers: readonly Container[];
  readonly rest: string;
}

/** The open containers that `line` stays inside. */
export function continueContainers(open: readonly Container[], line: string): Nesting {
  let rest = line;
  for (const [depth, container] of open.entries()) {
    const inside = container.kind === 'quote' ? insideQuote(rest) : insideItem(rest, container.indent);
    if (inside === undefined) return { containers: open.slice(0, depth), rest };
    rest = inside;
  }
  return { containers: open, rest };
}

/** Adds the containers that start on this line. `before` is the one that the line has just left. */
export function startContainers(outer: Nesting, before: Container | undefined, inParagraph: boolean): Nesting {
  let nesting = outer;
  while (nesting.containers.length < DEEPEST) {
    const inner = nesting === outer ? startContainer(nesting, before, inParagraph) : startContainer(nesting);
    if (!inner) break;
    nesting = inner;
  }
  return nesting;
}

function startContainer({ containers, rest }: Nesting, before?: Container, inParagraph = false): Nesting | undefined {
  const quoted = insideQuote(rest);
  if (quoted !== undefined) return { containers: [...containers, { kind: 'quote' }], rest: quoted };
  const [marker, bullet, digits, punctuation] = ITEM.exec(rest) ?? [];
  if (!marker || RULE.test(rest)) return undefined;
  const content = rest.slice(marker.length);
  const start = digits === undefined ? undefined : Number(digits);
  if (inParagraph && (isBlank(content) || (start ?? 1) !== 1)) return undefined;
  const gap = isBlank(content) || indentOf(content) > CODE_INDENT ? 1 : indentOf(content);
  const delimiter = bullet ?? punctuation ?? '';
  const sibling = before?.kind === 'item' && before.list.delimiter === delimiter ? before : undefined;
  const item: Container = {
    kind: 'item',
    list: sibling?.list ?? { delimiter },
    number: sibling?.number === undefined ? start : sibling.number + 1,
    indent: marker.length + (content[0] === '\t' ? 4 - (marker.length % 4) : gap),
  };
  return { containers: [...containers, item], rest: outdent(content, gap) };
}

function insideQuote(line: string): string | undefined {
  const marker = QUOTE.exec(line)?.[0];
  return marker && line.slice(marker.length);
}

function insideItem(line: string, indent: number): string | undefined {
  return isBlank(line) || indentOf(line) >= indent ? outdent(line, indent) : undefined;
}

export function isBlank(line: string): boolean {
  return !/[^ \t]/.test(line);
}

export function indentOf(line: string): number {
  let column = 0;
  for (let at = 0; line[at] === ' ' || line[at] === '\t'; at++) column = columnAfter(line[at], column);
  return column;
}

/** Takes up to `columns` of indentation off a line. */
export function outdent(line: string, columns: number): string {
  let column = 0;
  let at = 0;
  while (column < columns && (line[at] === ' ' || line[at] === '\t')) column = columnAfter(line[at++], column);
  return ' '.repeat(Math.max(0, column - columns)) + line.slice(at);
}

function columnAfter(blank: string | undefined, column: number): number {
  return column + (blank === '\t' ? 4 - (column % 4) : 1);
}
