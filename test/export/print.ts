import { createPrinter, type PrinterOptions } from '../../src/export/printer.js';
import type { Cell } from '../../src/run/cells.js';
import { EMPTY_RUN, type Run } from '../../src/run/run.js';
import type { AgentWork } from '../../src/run-files/agents.js';
import { VIEW } from '../view/cells.js';

export const DONE: Run = { ...EMPTY_RUN, outcome: 'completed', usage: { input: 1200, cachedInput: 0, output: 80 } };

/** A whole run, given to a printer a cell at a time. */
export function print(
  cells: readonly Cell[],
  options: Partial<PrinterOptions> = {},
  run = DONE,
  agents: readonly AgentWork[] = [],
): string {
  const view = { ...VIEW, theme: { depth: 1 }, transcriptKey: undefined } as const;
  const printer = createPrinter({ format: 'text', summary: false, view, env: {}, ...options });
  return cells.map((cell) => printer.cells([cell])).join('') + agents.map(printer.agent).join('') + printer.end(run);
}
