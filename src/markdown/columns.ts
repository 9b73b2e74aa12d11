import { type Line, lineText } from '../text/line.js';
import { textWidth } from '../text/width.js';

/** In the order in which they give up width: long tokens such as paths, then prose, then short values. */
const KINDS = ['tokens', 'prose', 'compact'] as const;

export interface Column {
  readonly kind: (typeof KINDS)[number];
  /** The width at which nothing wraps. */
  readonly natural: number;
  /** The width below which it reads badly. */
  readonly comfortable: number;
}

export const NARROWEST = 3;
const COMFORTABLE = 16;
const LONG_TOKEN = 20;
const PROSE_WORDS = 4;
const PROSE_WIDTH = 28;

export function measureColumn(header: Line, body: readonly Line[]): Column {
  const filled = body.filter((cell) => lineText(cell).trim() !== '');
  const sample = filled.length > 0 ? filled : [header];
  const words = filled.flatMap(wordWidths);
  const longWords = words.filter((width) => width >= LONG_TOKEN).length;
  const widths = sample.map(cellWidth);
  const natural = Math.max(cellWidth(header), largest(widths));
  const wordCount = filled.length > 0 ? words.length : wordWidths(header).length;
  const isProse = wordCount >= PROSE_WORDS * sample.length || sum(widths) >= PROSE_WIDTH * sample.length;
  const kind = longWords > 0 && longWords * 2 >= words.length ? 'tokens' : isProse ? 'prose' : 'compact';
  const longestWord = Math.max(largest(wordWidths(header)), Math.min(largest(words), COMFORTABLE));
  const wanted = kind === 'compact' ? Math.max(longestWord, NARROWEST) : COMFORTABLE;
  return { kind, natural, comfortable: Math.min(wanted, natural) };
}

/** Widths that add up to no more than `room`, if there are any. */
export function fitColumns(columns: readonly Column[], room: number): number[] | undefined {
  if (room < columns.length * NARROWEST) return undefined;
  const comfortable = columns.map((column) => column.comfortable);
  const natural = columns.map((column) => Math.max(column.natural, NARROWEST));
  const floors = shrink(columns, comfortable, Array(columns.length).fill(NARROWEST), room);
  return shrink(columns, natural, floors, room);
}

/** Takes one column of width at a time from whichever, of the kind that yields first, is furthest above its floor. */
function shrink(columns: readonly Column[], wanted: number[], floors: readonly number[], room: number): number[] {
  const widths = wanted.map((width, index) => Math.min(width, (floors[index] ?? 0) + room));
  let excess = sum(widths) - room;
  for (const kind of KINDS) {
    for (; excess > 0; excess--) {
      const slack = widths.map((width, index) => (columns[index]?.kind === kind ? width - (floors[index] ?? 0) : 0));
      const most = largest(slack);
      if (most === 0) break;
      const index = slack.indexOf(most);
      widths[index] = (floors[index] ?? 0) + most - 1;
    }
  }
  return widths;
}

export function wordWidths(cell: Line): number[] {
  return lineText(cell).match(/\S+/g)?.map(textWidth) ?? [];
}

function cellWidth(cell: Line): number {
  return textWidth(lineText(cell));
}

export function largest(numbers: readonly number[]): number {
  return numbers.reduce((most, number) => Math.max(most, number), 0);
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
