import { type Line, restyle, type Style, spaces, span } from '../text/line.js';
import { lineWidth } from '../text/width.js';
import { wrapLine } from '../text/wrap.js';
import { type Column, largest, NARROWEST, wordWidths } from './columns.js';

export interface Table {
  readonly header: readonly Line[];
  readonly body: readonly (readonly Line[])[];
  readonly columns: readonly Column[];
  readonly headerStyle: Style;
  readonly ruleStyle: Style;
}

const SCANNABLE_WIDTH = 12;
const PROSE_VALUE_WIDTH = 24;
const CRAMPED_ROWS = 4;
const STRIP_ROWS = 7;
/** A record with more fields than this leaves out the empty ones. */
const MOST_EMPTY_FIELDS = 12;

/** Whether so many rows would be hard to read in a grid of these widths that records are better. */
export function needsRecords({ body, columns }: Table, widths: readonly number[]): boolean {
  if (columns.every((column, index) => column.natural <= (widths[index] ?? 0))) return false;
  const spoilt = body.filter((row) => isSpoilt(row, columns, widths)).length;
  return spoilt >= (body.length === 1 ? 1 : Math.max(2, body.length / 3));
}

function isSpoilt(row: readonly Line[], columns: readonly Column[], widths: readonly number[]): boolean {
  let cramped = 0;
  return row.some((cell, index) => {
    const kind = columns[index]?.kind;
    const width = widths[index] ?? 0;
    const splitsWord = largest(wordWidths(cell)) > width;
    if (kind === 'compact') return splitsWord;
    const height = wrapCell(cell, width).length;
    if (height >= CRAMPED_ROWS) cramped++;
    return cramped > 1 || (width < SCANNABLE_WIDTH && (kind === 'tokens' ? splitsWord : height >= STRIP_ROWS));
  });
}

/** Each row as a list of labelled values: side by side if there is room, otherwise one above the other. */
export function recordLines({ header, body, columns, headerStyle, ruleStyle }: Table, width: number): Line[] {
  const labels = header.map((cell) => restyle(cell, headerStyle));
  const valueColumn = largest(labels.map(lineWidth)) + 3;
  const valueWidth = columns.every((column) => column.kind === 'compact') ? SCANNABLE_WIDTH : PROSE_VALUE_WIDTH;
  const field = (label: Line, value: Line): Line[] => {
    if (labels.length > MOST_EMPTY_FIELDS && value.every(({ text }) => text === '')) return [];
    if (valueColumn + valueWidth > width) return [...indented(label, 1, width), ...indented(value, 2, width)];
    const first = [spaces(1), ...label, spaces(valueColumn - 1 - lineWidth(label))];
    return wrapLine(value, width, { first, rest: [spaces(valueColumn)], urls: false });
  };
  const rule = [span('─'.repeat(width), ruleStyle)];
  return body.flatMap((row, index) => [
    ...(index > 0 ? [rule] : []),
    ...labels.flatMap((label, column) => field(label, row[column] ?? [])),
  ]);
}

function indented(cell: Line, indent: number, width: number): Line[] {
  return wrapCell(cell, Math.max(width - indent, NARROWEST - 1)).map((row) => [spaces(indent), ...row]);
}

export function wrapCell(cell: Line, width: number): Line[] {
  return wrapLine(cell, width, { urls: false });
}
