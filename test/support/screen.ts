import type { IBufferCell, IBufferLine } from '@xterm/headless';

/** Neighbouring cells of one style. */
export interface StyledRun {
  /** Such as `bold dim fg=2 bg=#393939`; empty for the default. */
  readonly style: string;
  readonly column: number;
  text: string;
  width: number;
}

export function plainRow(line: IBufferLine): string {
  return line.translateToString(true).trimEnd();
}

/** The row with each styled stretch as `«style|text»`. */
export function styledRow(line: IBufferLine): string {
  const parts = runsOf(line).map(({ style, text }) => (style && text.trim() ? `«${style}|${text}»` : text));
  return parts.join('').trimEnd();
}

export function runsOf(line: IBufferLine): StyledRun[] {
  const runs: StyledRun[] = [];
  for (let column = 0; column < line.length; column++) {
    const cell = line.getCell(column);
    if (!cell?.getWidth()) continue;
    const style = styleOf(cell);
    let run = runs.at(-1);
    if (run?.style !== style) {
      run = { style, column, text: '', width: 0 };
      runs.push(run);
    }
    run.text += cell.getChars() || ' ';
    run.width += cell.getWidth();
  }
  return runs;
}

function styleOf(cell: IBufferCell): string {
  return [
    cell.isBold() && 'bold',
    cell.isDim() && 'dim',
    cell.isItalic() && 'italic',
    cell.isUnderline() && 'underline',
    cell.isStrikethrough() && 'strike',
    cell.isInverse() && 'inverse',
    !cell.isFgDefault() && `fg=${colorName(cell.getFgColor(), cell.isFgRGB())}`,
    !cell.isBgDefault() && `bg=${colorName(cell.getBgColor(), cell.isBgRGB())}`,
  ]
    .filter(Boolean)
    .join(' ');
}

function colorName(value: number, isRgb: boolean): string {
  return isRgb ? `#${value.toString(16).padStart(6, '0')}` : String(value);
}
