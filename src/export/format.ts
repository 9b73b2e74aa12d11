import type { Cell } from '../run/cells.js';
import type { ViewContext } from '../view/context.js';
import type { Report, ReportedAgent } from './report.js';
import type { Verdict } from './verdict.js';

/** A way to print a run as paragraphs. Each has no blank line at either end, and is empty if there is nothing to show. */
export interface Format {
  cell(cell: Cell, view: ViewContext): string;
  /** Comes before a sub-agent's cells. */
  agentHeading(agent: ReportedAgent, view: ViewContext): string;
  verdict(verdict: Verdict, view: ViewContext): string;
  summary(report: Report, view: ViewContext): string[];
}
