import type { Event } from '../protocol/event.js';
import type { Cell } from '../run/cells.js';
import type { Run } from '../run/run.js';
import type { AgentWork } from '../run-files/agents.js';
import { maskTexts } from '../secrets/mask.js';
import type { ViewContext } from '../view/context.js';
import { createJobSummaryLimit, shortenCell } from './job-summary.js';
import { createJsonPrinter } from './json.js';
import { textFormat } from './log.js';
import { markdownFormat } from './markdown.js';
import { maskCell } from './mask-cell.js';
import { createReporter, type ReportedAgent } from './report.js';
import { reportedAgent, verdictOf } from './verdict.js';
import { guardWorkflowCommands } from './workflow-commands.js';

export interface PrinterOptions {
  readonly format: 'text' | 'markdown' | 'json';
  /** Print only the summary, at the end. */
  readonly summary: boolean;
  readonly keepSecrets?: boolean;
  /** Cut the middle of Markdown that GitHub would refuse for its size. */
  readonly fitsJobSummary?: boolean;
  readonly hyperlinks?: boolean;
  readonly view: ViewContext;
  readonly env: NodeJS.ProcessEnv;
}

/** Turns a run into text as its cells settle, and keeps none of them. Every result is whole lines, or empty. */
export interface Printer {
  /** With the run's events, a summary can also tell of the turns before the last. */
  events(events: readonly Event[]): void;
  /** `cwd` is the run's folder, once known. Paths are shown from the last one given, or else from the view's. */
  cells(cells: readonly Cell[], cwd?: string): string;
  /** Sub-agents follow the run's own cells. One agent may come in several parts. */
  agent(work: AgentWork): string;
  /** `prompt` is for the summary of a run whose cells have none. */
  end(run: Run, prompt?: string): string;
}

export function createPrinter(options: PrinterOptions): Printer {
  if (options.format === 'json') return createJsonPrinter(options);
  const { summary, keepSecrets, view, env } = options;
  const format = options.format === 'markdown' ? markdownFormat : textFormat(options.hyperlinks);
  const limit = options.fitsJobSummary ? createJobSummaryLimit() : undefined;
  const reporter = summary ? createReporter() : undefined;
  const agents = new Map<string, ReportedAgent>();
  const masked = <Value>(value: Value): Value => (keepSecrets ? value : maskTexts(value));
  let started = false;
  let here = view;

  function paragraph(text: string): string {
    if (text === '') return '';
    const gap = started ? '\n' : '';
    started = true;
    const lines = `${gap}${guardWorkflowCommands(text, env)}\n`;
    return limit ? limit.take(lines) : lines;
  }

  function printCell(cell: Cell): string {
    const safe = keepSecrets ? cell : maskCell(cell, here);
    const text = format.cell(safe, here);
    return paragraph(limit?.isTooLarge(text) ? format.cell(shortenCell(safe), here) : text);
  }

  return {
    events: (events) => reporter?.events(events),
    cells(cells, cwd = here.cwd) {
      here = { ...view, cwd };
      reporter?.cells(cells);
      return reporter ? '' : cells.map(printCell).join('');
    },
    agent(work) {
      reporter?.agent(work);
      if (reporter) return '';
      const agent = reportedAgent(work);
      const heading = agents.has(work.threadId) && !agent.missing ? '' : format.agentHeading(masked(agent), here);
      agents.set(work.threadId, agent);
      return paragraph(heading) + (work.cells ?? []).map(printCell).join('');
    },
    end(run, prompt) {
      const closing = reporter
        ? format.summary(masked(reporter.report(run, prompt)), { ...here, cwd: run.session.cwd ?? here.cwd })
        : [format.verdict(verdictOf(run, [...agents.values()]), here)];
      return closing.map(paragraph).join('') + (limit?.end() ?? '');
    },
  };
}
