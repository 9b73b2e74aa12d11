import type { Cell } from '../run/cells.js';
import type { Run } from '../run/run.js';
import type { ViewContext } from '../view/context.js';
import { textFormat } from './log.js';
import { markdownFormat } from './markdown.js';
import { summarize } from './summary.js';
import { createTally } from './tally.js';
import { guardWorkflowCommands } from './workflow-commands.js';

export interface PrinterOptions {
  readonly format: 'text' | 'markdown';
  /** Print only the summary, at the end. */
  readonly summary: boolean;
  readonly view: ViewContext;
  readonly env: NodeJS.ProcessEnv;
}

/** Turns a run into text as its cells settle, and keeps none of them. Every result is whole lines, or empty. */
export interface Printer {
  /** `cwd` is the run's folder, once known. Paths are shown from the last one given, or else from the view's. */
  cells(cells: readonly Cell[], cwd?: string): string;
  end(run: Run): string;
}

export function createPrinter({ format: name, summary, view, env }: PrinterOptions): Printer {
  const format = name === 'markdown' ? markdownFormat : textFormat;
  const tally = summary ? createTally() : undefined;
  let started = false;
  let here = view;

  function paragraph(text: string): string {
    if (text === '') return '';
    const gap = started ? '\n' : '';
    started = true;
    return `${gap}${guardWorkflowCommands(text, env)}\n`;
  }

  return {
    cells(cells, cwd = here.cwd) {
      here = { ...view, cwd };
      let text = '';
      for (const cell of cells) {
        if (tally) tally.add(cell);
        else text += paragraph(format.cell(cell, here));
      }
      return text;
    },
    end(run) {
      return paragraph(tally ? format.summary(summarize(tally, run, here), here) : format.verdict(run, here));
    },
  };
}
