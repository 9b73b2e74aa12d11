import type { Format } from './format.js';
import { cellMarkdown, promptMarkdown, titleMarkdown } from './markdown-cells.js';
import { rewriteMarkdown } from './markdown-rewrite.js';
import { codeBlock, codeSpan, escapeText, paragraphs } from './markdown-syntax.js';
import { closingMessage, MISSING_AGENT, openingFacts, openingPrompt, type Section, sectionsOf } from './sections.js';
import { drawVerdict } from './verdict.js';

/** For a pull request or a job summary. Foreign text is always escaped, fenced or rewritten. */
export const markdownFormat: Format = {
  cell: cellMarkdown,
  agentHeading: ({ name, missing }) => `### Sub-agent ${codeSpan(name)}${missing ? `: ${MISSING_AGENT}` : ''}`,
  verdict: (verdict) => titleMarkdown(drawVerdict(verdict)),
  summary(report, view) {
    const prompt = openingPrompt(report);
    const closing = closingMessage(report);
    return [
      prompt && promptMarkdown(prompt),
      openingFacts(report, view).map(escapeText).join(' · '),
      titleMarkdown(drawVerdict(report)),
      report.error ? codeBlock(report.error) : '',
      ...sectionsOf(report, view).map(sectionMarkdown),
      closing ? paragraphs([`**${closing.title}**`, rewriteMarkdown(closing.text)]) : '',
    ];
  },
};

function sectionMarkdown({ title, remark, entries }: Section): string {
  const list = entries.map(({ name, note }) => `- ${codeSpan(name)} ${escapeText(note)}`.trimEnd());
  return paragraphs([`**${title}** ${remark}`.trimEnd(), list.join('\n')]);
}
