import type { Cell } from '../run/cells.js';
import type { Run } from '../run/run.js';
import type { ViewContext } from '../view/context.js';
import type { Summary } from './summary.js';

/** A way to print a run. Each result has no blank line at either end, and is empty if there is nothing to show. */
export interface Format {
  cell(cell: Cell, view: ViewContext): string;
  verdict(run: Run, view: ViewContext): string;
  summary(summary: Summary, view: ViewContext): string;
}
