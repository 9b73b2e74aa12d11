import { BLANK, CYAN, DIM, type Line, restyle, type Style, spaces, span } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import { lineWidth } from '../text/width.js';
import { type Controls, innerWidth, paragraph } from './panel.js';

export interface ChoiceRow {
  /** `1. `, or nothing. */
  readonly number: string;
  readonly label: Line;
  readonly description?: string;
}

export const SELECTED: Style = { ...CYAN, bold: true, dim: false };
const GAP = 2;
const NARROWEST_DESCRIPTION = 16;

/** Choices with their descriptions in a column, or under them where a column would be too narrow to read. */
export function choiceRows(choices: readonly ChoiceRow[], selected: number, width: number, margin = ''): Controls {
  const column = margin.length + descriptionColumn(choices);
  const blocks = choices.map(({ number, label, description }, index) => {
    const first = [span(`${margin}${pointer(index === selected)}${number}`)];
    const hang = [spaces(lineWidth(first))];
    const detail = description ? [span(description, DIM)] : BLANK;
    const rows =
      description && innerWidth(width) - column >= NARROWEST_DESCRIPTION
        ? paragraph(detail, width, padded([...first, ...label], column), [spaces(column)])
        : [...paragraph(label, width, first, hang), ...(description ? paragraph(detail, width, hang, hang) : [])];
    return index === selected ? rows.map((row) => restyle(row, SELECTED)) : rows;
  });
  return { rows: blocks.flat(), focus: blocks.slice(0, Math.max(0, selected)).flat().length };
}

/** One row a choice, for lists that are long. */
export function briefChoiceRows(choices: readonly ChoiceRow[], selected: number, width: number): Controls {
  const column = Math.min(descriptionColumn(choices), Math.floor(width * 0.7));
  const rows = choices.map(({ label, description }, index) => {
    const name = [span(pointer(index === selected)), ...label];
    const fits = description && width - column >= NARROWEST_DESCRIPTION;
    const row = fits ? [...padded(truncateLine(name, column - GAP), column), span(description, DIM)] : name;
    return truncateLine(index === selected ? restyle(row, SELECTED) : row, innerWidth(width));
  });
  return { rows, focus: selected };
}

function descriptionColumn(choices: readonly ChoiceRow[]): number {
  const widest = choices.reduce((most, { number, label }) => Math.max(most, number.length + lineWidth(label)), 0);
  return pointer(false).length + widest + GAP;
}

function pointer(selected: boolean): string {
  return selected ? '› ' : '  ';
}

function padded(line: Line, width: number): Line {
  return [...line, spaces(width - lineWidth(line))];
}
