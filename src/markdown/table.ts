import { DIM, type Line, lineText, PLAIN, restyle, type Span, type Style, spaces, span } from '../text/line.js';
import { blend, type Theme } from '../text/theme.js';
import { lineWidth } from '../text/width.js';
import { wrapLine } from '../text/wrap.js';
import { fitColumns, largest, measureColumn } from './columns.js';
import { type InlineContext, inlineLines } from './inline.js';
import { splitCells } from './leaves.js';
import { replaceFormulas } from './maths.js';
import { needsRecords, recordLines, type Table, wrapCell } from './records.js';
import { roleStyle } from './syntax-colors.js';

export interface TableContext extends InlineContext {
  readonly width: number;
  readonly theme: Theme;
}

const PADDING = 1;
const GAP = 2;
// Every row is drawn with every column, so a header far wider than its rows could multiply the input.
const MOST_COLUMNS = 100;

/** A table as a grid or, when that would not read well, as records. The first of `source` is the header. */
export function tableLines(source: readonly string[], delimiterRow: string, context: TableContext): Line[] {
  const { width, theme } = context;
  const delimiters = splitCells(delimiterRow);
  if (delimiters.length > MOST_COLUMNS) return source.flatMap((row) => wrapLine([span(row)], width));
  const [header = [], ...body] = source.map((row) => {
    const cells = cellsOf(row, delimiters.length);
    return delimiters.map((_, index) => inlineLines(cells[index] ?? '', PLAIN, context).flat());
  });
  const columns = header.map((cell, index) =>
    measureColumn(
      cell,
      body.map((row) => row[index] ?? []),
    ),
  );
  const headerStyle = { ...roleStyle('type', theme), bold: true };
  const table: Table = { header, body, columns, headerStyle, ruleStyle: ruleStyle(theme) };
  const widths = fitColumns(columns, width + GAP - columns.length * (2 * PADDING + GAP));
  // Read aloud, a value makes sense only beside its heading.
  if (widths && !theme.screenReader && !needsRecords(table, widths)) return gridLines(table, widths, delimiters);
  return body.length > 0 ? recordLines(table, width) : pipeLines(header, delimiters, width);
}

/** A row has too many cells if a formula in it has bars, as `$|x|$` does. */
function cellsOf(row: string, count: number): string[] {
  const cells = splitCells(row);
  return cells.length > count ? splitCells(replaceFormulas(row, (formula) => formula.replaceAll('|', '\\|'))) : cells;
}

function gridLines(table: Table, widths: readonly number[], delimiters: readonly string[]): Line[] {
  const rule = (stroke: string): Line => [
    span(widths.map((width) => stroke.repeat(width + 2 * PADDING)).join(' '.repeat(GAP)), table.ruleStyle),
  ];
  const between = rule('─');
  return [
    ...rowLines(table.header, widths, delimiters).map((line) => restyle(line, table.headerStyle)),
    rule('━'),
    ...table.body.flatMap((row, index) => [...(index > 0 ? [between] : []), ...rowLines(row, widths, delimiters)]),
  ];
}

function rowLines(row: readonly Line[], widths: readonly number[], delimiters: readonly string[]): Line[] {
  const cells = row.map((cell, column) => wrapCell(cell, widths[column] ?? 0));
  return Array.from({ length: largest(cells.map((cell) => cell.length)) }, (_, index) => {
    let line: Span[] = [];
    let owed = PADDING;
    cells.forEach((cell, column) => {
      const content = cell[index] ?? [];
      const used = lineWidth(content);
      const spare = (widths[column] ?? 0) - used;
      const before = spaceBefore(delimiters[column] ?? '', spare);
      if (used > 0) line = line.concat(spaces(owed + before), content);
      owed = (used > 0 ? -before : owed) + spare + 2 * PADDING + GAP;
    });
    return line;
  });
}

function spaceBefore(delimiter: string, spare: number): number {
  if (!delimiter.endsWith(':')) return 0;
  return delimiter.startsWith(':') ? Math.floor(spare / 2) : spare;
}

/** A header that does not fit, with no rows to make records of, stays Markdown. */
function pipeLines(header: readonly Line[], delimiters: readonly string[], width: number): Line[] {
  const titles = header.map((cell) => lineText(cell).replaceAll('|', '\\|'));
  const rules = delimiters.map((delimiter) => delimiter.replace(/-+/, '---'));
  return [`| ${titles.join(' | ')} |`, `|${rules.join('|')}|`].flatMap((text) => wrapLine([span(text)], width));
}

function ruleStyle({ depth, foreground, background }: Theme): Style {
  return depth >= 8 && foreground && background ? { fg: blend(foreground, background, 0.2) } : DIM;
}
