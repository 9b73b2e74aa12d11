import type { Cell, CellOf, CommandCell } from '../../src/run/cells.js';
import { appendOutput, NO_OUTPUT, trimOutput } from '../../src/run/output.js';
import { classify } from '../../src/shell/classify.js';
import { type Line, lineText, type Style } from '../../src/text/line.js';
import { cellLines } from '../../src/view/cell.js';
import { DEFAULT_VIEW, type ViewContext } from '../../src/view/context.js';

export const VIEW: ViewContext = { ...DEFAULT_VIEW, width: 80, transcriptKey: 'ctrl + t', cwd: '/h/demo', home: '/h' };
export const LONG = 'the quick well-known brown fox jumps over the lazy dog and/or keeps on running through the forest';

export function texts(lines: readonly Line[]): string[] {
  return lines.map((line) => lineText(line).trimEnd());
}

export function draw(cell: Cell, view: Partial<ViewContext> = {}): string[] {
  return texts(cellLines(cell, { ...VIEW, ...view }));
}

/** The style of the first span that holds `text`. */
export function styleOf(lines: readonly Line[], text: string): Style | undefined {
  return lines.flat().find((part) => part.text.includes(text))?.style;
}

export function command(script: string, output = '', fields: Partial<CommandCell> = {}): CommandCell {
  return {
    kind: 'command',
    id: script,
    status: 'completed',
    command: script,
    actions: classify(['sh', '-c', script]),
    output: trimOutput(appendOutput(NO_OUTPUT, output)),
    exitCode: 0,
    ...fields,
  };
}

export function failed(script: string, exitCode: number, output = ''): CommandCell {
  return command(script, output, { status: 'failed', exitCode });
}

export function explore(...calls: CommandCell[]): CellOf<'explore'> {
  return { kind: 'explore', id: 'group', calls };
}

/** What `seq 1 count` prints. */
export function seq(count: number): string {
  return Array.from({ length: count }, (_, index) => `${index + 1}\n`).join('');
}
