import type { FileChange } from '../protocol/items.js';
import type { Cell, CellOf, CommandCell } from '../run/cells.js';
import { parseDiff } from '../run/diff.js';
import { reasoningBody } from '../run/reasoning.js';
import { type Line, lineText, type Span } from '../text/line.js';
import { cellLines } from '../view/cell.js';
import type { ViewContext } from '../view/context.js';
import { displayPath, formatDuration, plural } from '../view/format.js';
import type { Format } from './format.js';
import { rewriteMarkdown } from './markdown-rewrite.js';
import { codeBlock, codeSpan, escapeText, quoted } from './markdown-syntax.js';
import { closingMessage, MISSING_AGENT, openingFacts, openingPrompt, type Section, sectionsOf } from './sections.js';
import { drawVerdict } from './verdict.js';

// A page reflows, so rows are drawn wide enough that few of them wrap.
const PAGE_WIDTH = 200;
const LONGEST_INLINE_COMMAND = 100;
const DIFF_ROWS = 200;

/** For a pull request or a job summary. Foreign text is always escaped, fenced or rewritten. */
export const markdownFormat: Format = {
  cell: (cell, view) => cellMarkdown(cell, { ...view, width: PAGE_WIDTH, theme: { depth: 1 } }),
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

function cellMarkdown(cell: Cell, view: ViewContext): string {
  switch (cell.kind) {
    case 'header':
      return headerMarkdown(cell);
    case 'user':
      return promptMarkdown(cell.text);
    case 'message':
      return rewriteMarkdown(cell.text);
    case 'plan':
      return paragraphs(['**Proposed Plan**', rewriteMarkdown(cell.text)]);
    case 'reasoning': {
      const body = cellLines(cell, view).length > 0 && (view.detail === 'full' ? cell.text : reasoningBody(cell.text));
      return body ? quoted(rewriteMarkdown(body)) : '';
    }
    case 'command':
      return commandMarkdown(cell, view);
    case 'patch':
      return patchMarkdown(cell, view);
    case 'separator':
      return '';
    default: {
      const [title, ...body] = cellLines(cell, view);
      return title ? paragraphs([titleMarkdown(title), bodyMarkdown(body)]) : '';
    }
  }
}

function promptMarkdown(text: string): string {
  const lines = text
    .trim()
    .split('\n')
    .map((line) => escapeText(line.trim()));
  return quoted(`**Prompt:** ${lines.join('\n')}`);
}

function headerMarkdown({ session: { model, effort, codexVersion } }: CellOf<'header'>): string {
  return ['**Codex**', ...[codexVersion, model, effort].flatMap((fact) => (fact ? codeSpan(fact) : []))].join(' ');
}

/** The view words the title and cuts the output. The command is set apart, so that it can be copied whole. */
function commandMarkdown(cell: CommandCell, view: ViewContext): string {
  const [title = [], ...output] = cellLines({ ...cell, command: '' }, view);
  const command = cell.command.trim();
  const inline = command.length <= LONGEST_INLINE_COMMAND && !command.includes('\n');
  const heading = [
    titleMarkdown(title.filter(({ style }) => style.bold)),
    inline ? codeSpan(command) : '',
    titleMarkdown(title.filter(({ style }) => !style.bold)),
    cell.durationMs === undefined ? '' : `· ${formatDuration(cell.durationMs)}`,
  ];
  return paragraphs([heading.filter(Boolean).join(' '), inline ? '' : codeBlock(command, 'sh'), bodyMarkdown(output)]);
}

function patchMarkdown(cell: CellOf<'patch'>, view: ViewContext): string {
  const [title = [], ...body] = cellLines(cell, view);
  if (cell.status !== 'completed' || body.length === 0) return paragraphs([titleMarkdown(title), bodyMarkdown(body)]);
  const rows = cell.changes.flatMap((change) => diffRows(change, view));
  const cut = view.detail === 'full' ? [] : rows.splice(DIFF_ROWS);
  if (cut.length > 0) rows.push(`… +${plural(cut.length, 'line')}`);
  return paragraphs([titleMarkdown(title), codeBlock(rows.join('\n'), 'diff')]);
}

function diffRows(change: FileChange, view: ViewContext): string[] {
  const name = [change.path, change.movedTo].flatMap((path) => (path ? displayPath(path, view) : [])).join(' → ');
  const hunks = parseDiff(change).flatMap((hunk) => ['@@', ...hunk.map(({ sign, text }) => sign + text)]);
  return [`# ${name}`, ...hunks];
}

function sectionMarkdown({ title, remark, entries }: Section): string {
  const list = entries.map(({ name, note }) => `- ${codeSpan(name)} ${escapeText(note)}`.trimEnd());
  return paragraphs([`**${title}** ${remark}`.trimEnd(), list.join('\n')]);
}

/** A cell's first row, without its bullet and with its opening words still bold. */
function titleMarkdown(line: Line): string {
  const parts = line.filter(({ text }, index) => index > 0 || text.trim() !== '•');
  const restAt = parts.findIndex(({ text, style }: Span) => !style.bold && text.trim() !== '');
  const split = restAt === -1 ? parts.length : restAt;
  const [bold, rest] = [parts.slice(0, split), parts.slice(split)].map((half) => escapeText(lineText(half).trim()));
  return [bold && `**${bold}**`, rest].filter(Boolean).join(' ');
}

function bodyMarkdown(rows: readonly Line[]): string {
  return rows.length === 0 ? '' : codeBlock(rows.map((row) => lineText(row).replace(/^ {2}(?:[└ ] )?/, '')).join('\n'));
}

function paragraphs(texts: readonly string[]): string {
  return texts.filter(Boolean).join('\n\n');
}
