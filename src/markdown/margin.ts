import { type Line, lineText, type Span, spaces, span } from '../text/line.js';
import { lineSlicer } from '../text/slice.js';
import type { Container } from './blocks.js';

const LEVEL_INDENT = 4;
const NUMBER = { fg: 12 };
/** However deep the nesting, this many columns are left for text. */
const LEAST_ROOM = 4;

/**
 * What stands before a row inside `containers`. Only the innermost item takes room, as its indent allows for the others;
 * it shows its marker if it is not among the first `shared`.
 */
export function marginOf(containers: readonly Container[], shared: number, width: number): Line {
  const innermost = containers.findLastIndex((container) => container.kind === 'item');
  const margin: Span[] = [];
  let indent = 0;
  for (const [depth, container] of containers.entries()) {
    if (container.kind === 'quote') margin.push(span('> '));
    else if (depth < innermost) indent += LEVEL_INDENT;
    else margin.push(itemMargin(container.number, indent, depth >= shared));
  }
  const { length } = lineText(margin);
  const excess = length + LEAST_ROOM - width;
  return excess > 0 ? lineSlicer(margin)(excess, length) : margin;
}

function itemMargin(number: number | undefined, indent: number, marked: boolean): Span {
  if (number === undefined) return span((marked ? '- ' : '').padStart(indent + 2));
  return marked ? span(`${number}. `.padStart(indent + 3), NUMBER) : spaces(indent + 3);
}
