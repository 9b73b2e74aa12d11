import type { Cell } from '../run/cells.js';
import { hasFailed } from '../run/failure.js';
import { outputText } from '../run/output.js';
import { maskTexts } from '../secrets/mask.js';
import type { Printer, PrinterOptions } from './printer.js';
import { createReporter } from './report.js';

/** JSON leaves these as they are, but a terminal or GitHub's runner (`##[`) would act on them. */
const ACTIVE = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;
const ACTIVE_IN_WORKFLOW = new RegExp(`${ACTIVE.source}|#`, 'g');

/** One line of JSON that is safe to print anywhere. */
export function jsonLine(value: unknown, env: NodeJS.ProcessEnv): string {
  return JSON.stringify(value).replace(
    env.GITHUB_ACTIONS === 'true' ? ACTIVE_IN_WORKFLOW : ACTIVE,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Prints one document, `{"cells": […], "summary": {…}}`, with a cell on each line; or the summary alone. */
export function createJsonPrinter({ summary, keepSecrets, env }: PrinterOptions): Printer {
  const reporter = createReporter();
  const line = (value: unknown): string => `${jsonLine(keepSecrets ? value : maskTexts(value), env)}\n`;
  let count = 0;
  function print(cells: readonly Cell[], agent?: string): string {
    if (summary) return '';
    // The comma leads, so that a cell's line is whole without waiting for the next.
    const lines = cells.flatMap((cell) => cellData(cell, agent)).map(line);
    return lines.map((text) => (count++ === 0 ? '{"cells":[\n' : ',') + text).join('');
  }
  return {
    events: reporter.events,
    cells(cells) {
      reporter.cells(cells);
      return print(cells);
    },
    agent(work) {
      reporter.agent(work);
      return print(work.cells ?? [], work.name);
    },
    end(run, prompt) {
      const report = line(reporter.report(run, prompt));
      return summary ? report : `${count === 0 ? '{"cells":[' : ''}],"summary":${report}}\n`;
    },
  };
}

/** Rules and the grouping of reads are ways of drawing, so they are left out. */
function cellData(cell: Cell, agent: string | undefined): object[] {
  if (cell.kind === 'separator') return [];
  if (cell.kind === 'explore') return cell.calls.flatMap((call) => cellData(call, agent));
  const output = cell.kind === 'command' ? { output: outputText(cell.output) } : undefined;
  return [{ ...cell, ...output, agent, failed: hasFailed(cell) }];
}
