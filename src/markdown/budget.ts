import type { Scan } from './blocks.js';

// Rows take far more time and memory than their source, and some Markdown multiplies it: a short row of a wide table
// is drawn with every heading, and a reference with its whole address. So each line is charged for what it may become.
// Costs are in characters of plain prose.

/** About 1.5 MB of prose, several times the longest answer that a model gives. The rest is drawn as plain text. */
const MARKDOWN_BUDGET = 2_000_000;
/** About 10 MB of prose, or 150,000 short lines. Of the rest, only the end is drawn. */
const PLAIN_BUDGET = 12_000_000;
const LINE_COST = 20;
const PLAIN_LINE_COST = 80;
const MARK_COST = 4;
const LONGEST_DEFINITION = 2100;
const DEFINITION = /^[-\s>\d.)*+]*\[[^[\]]+\]:/;

export interface Budget {
  /** How the next line is to be drawn. It only ever gets poorer. */
  form: 'markdown' | 'plain' | 'cut';
  spent: number;
  brackets: number;
  longestDefinition: number;
}

export const FULL_BUDGET: Budget = { form: 'markdown', spent: 0, brackets: 0, longestDefinition: 0 };

/** Charges for `line`, which is about to be scanned. */
export function charge(budget: Budget, line: string, scan: Scan): void {
  if (budget.form !== 'markdown') {
    budget.spent += line.length + (1 + count(line, '://')) * PLAIN_LINE_COST + count(line, '\t') * MARK_COST;
    if (budget.spent > PLAIN_BUDGET) budget.form = 'cut';
    return;
  }
  const { open, containers } = scan;
  // A `markdown` fence may yet prove to hold a table.
  const headers = open?.leaf.kind === 'table' ? open.lines.slice(0, 1) : (scan.fenced ?? []);
  const header = headers.reduce((longest, each) => (each.length > longest.length ? each : longest), '');
  const cells = 1 + count(header, '|');
  const brackets = count(line, '[');
  const marks = count(line, '*') + count(line, '\t') + brackets;
  budget.spent += (line.length + header.length + cells * LINE_COST + marks * MARK_COST) * (1 + containers.length / 2);
  budget.brackets += brackets;
  if (line.includes(']:') && DEFINITION.test(line)) {
    budget.longestDefinition = Math.max(budget.longestDefinition, Math.min(line.length, LONGEST_DEFINITION));
  }
  if (budget.spent + budget.brackets * budget.longestDefinition > MARKDOWN_BUDGET) budget.form = 'plain';
}

function count(text: string, mark: string): number {
  let found = 0;
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) found++;
  return found;
}
