import { renderMarkdown } from '../markdown/render.js';
import type { Cell } from '../run/cells.js';
import type { Run } from '../run/run.js';
import type { AgentWork } from '../run-files/agents.js';
import { maskTexts } from '../secrets/mask.js';
import { BOLD, DIM, type Line, PLAIN, span } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import { textWidth } from '../text/width.js';
import { wrapLine } from '../text/wrap.js';
import type { ViewContext } from '../view/context.js';
import { markdownOptions, messageRows } from '../view/message.js';
import { BRANCH, BULLETED, hanging, joinBlocks, wrapText } from '../view/rows.js';
import { createReporter, type Report } from './report.js';
import { closingMessage, openingFacts, openingPrompt, type Section, sectionsOf } from './sections.js';
import { drawVerdict } from './verdict.js';

// With less room than this for a name, its note wraps instead.
const LEAST_NAME_WIDTH = 20;

/** The summary of a thread and its sub-agents, with secrets masked. */
export function summaryLines(
  cells: Iterable<Cell>,
  run: Run,
  view: ViewContext,
  agents: readonly AgentWork[] = [],
): Line[] {
  const reporter = createReporter();
  reporter.cells(cells);
  for (const agent of agents) reporter.agent(agent);
  return drawSummary(maskTexts(reporter.report(run)), view);
}

export function drawSummary(report: Report, view: ViewContext): Line[] {
  const { width } = view;
  const prompt = openingPrompt(report);
  const facts = openingFacts(report, view).join(' · ');
  const closing = closingMessage(report);
  const opening = [
    prompt ? wrapText(prompt, PLAIN, width, hanging(span('› ', DIM))) : [],
    facts ? wrapText(facts, DIM, width, prompt ? BRANCH : BULLETED) : [],
  ];
  const error = report.error ? wrapLine([span(report.error)], width, BRANCH) : [];
  return joinBlocks([
    opening.flat(),
    wrapLine(drawVerdict(report), width, BULLETED).concat(error),
    ...sectionsOf(report, view).map((section) => sectionLines(section, width)),
    closing ? closingLines(closing.title, closing.text, view) : [],
  ]);
}

function sectionLines({ title, remark, entries }: Section, width: number): Line[] {
  const rows = entries.flatMap(({ name, note }, index) => {
    const room = Math.max(LEAST_NAME_WIDTH, width - 5 - textWidth(note));
    const entry = [...truncateLine([span(name)], room), span(` ${note}`, DIM)];
    return wrapLine(entry, width, { first: index === 0 ? BRANCH.first : BRANCH.rest, rest: BRANCH.rest });
  });
  return wrapLine([span(title, BOLD), span(` ${remark}`, DIM)], width, BULLETED).concat(rows);
}

function closingLines(title: string, text: string, view: ViewContext): Line[] {
  const body = renderMarkdown(text, markdownOptions(view));
  return [...wrapLine([span(title, BOLD)], view.width, BULLETED), ...messageRows(body, false)];
}
