import type { Action, FileChange, McpContent } from '../protocol/items.js';
import type { Cell, CellOf, CommandCell } from '../run/cells.js';
import { parseDiff } from '../run/diff.js';
import { hasFailed } from '../run/failure.js';
import { NO_OUTPUT, outputText } from '../run/output.js';
import { shownReasoning } from '../run/reasoning.js';
import { ansiLines } from '../text/ansi.js';
import { type Line, lineText, type Span } from '../text/line.js';
import { lastState } from '../text/redraws.js';
import { isCompact } from '../view/call.js';
import { cellLines } from '../view/cell.js';
import type { ViewContext } from '../view/context.js';
import { displayPath, formatDuration, plural } from '../view/format.js';
import { rewriteMarkdown } from './markdown-rewrite.js';
import { codeBlock, codeSpan, escapeText, paragraphs, quoted } from './markdown-syntax.js';
import { outputRowsOf } from './mask-cell.js';

/** A page reflows, so a title is taken from a view so wide that it does not wrap. */
const TITLE_WIDTH = 5000;
const LONGEST_INLINE_COMMAND = 100;
const LONGEST_LINE = 500;
const DIFF_ROWS = 200;

/** A call's title has the terminal's wording. All that is under it is written from the cell's own data. */
export function cellMarkdown(cell: Cell, view: ViewContext): string {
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
      const body = shownReasoning(cell, view.detail === 'full' ? cell.text : undefined);
      return body.trim() ? quoted(rewriteMarkdown(body)) : '';
    }
    case 'notice': {
      const label = { info: '', warning: '**Warning:** ', error: '**Error:** ' }[cell.level];
      return label + textMarkdown([cell.text, cell.hint].filter(Boolean).join(' '));
    }
    case 'command':
      return commandMarkdown(cell, view);
    case 'explore':
      return exploreMarkdown(cell, view);
    case 'report':
      return codeBlock(cell.lines.map(lineText).join('\n'));
    case 'separator':
      return '';
    default: {
      const title = titleOf(cell, view);
      return title ? paragraphs([titleMarkdown(title), ...(isCompact(cell, view) ? [] : detailsOf(cell, view))]) : '';
    }
  }
}

function titleOf(cell: Cell, view: ViewContext): Line | undefined {
  return cellLines(cell, { ...view, width: TITLE_WIDTH, detail: 'normal', theme: { depth: 1 } })[0];
}

function detailsOf(cell: Cell, view: ViewContext): string[] {
  const excerpt = (text: string | undefined): string =>
    text?.trim() ? excerptMarkdown(text, view.outputLines, view) : '';
  const error = 'error' in cell ? excerpt(cell.error) : '';
  switch (cell.kind) {
    case 'patch':
      if (cell.status === 'completed') return [diffMarkdown(cell.changes, view)];
      return [list(cell.changes.map((change) => codeSpan(changeName(change, view)))), error];
    case 'diff':
      return [diffMarkdown(cell.changes, view)];
    case 'script':
      return [view.detail === 'full' ? codeBlock(cell.source, 'js') : '', excerpt(cell.output), error];
    case 'terminal':
      return [excerpt(cell.input)];
    case 'mcp':
      return [excerpt(cell.content?.map(contentText).join('\n')), error];
    case 'todo':
      return [textMarkdown(cell.note ?? ''), list(cell.steps.map(stepMarkdown))];
    case 'image':
      return [textMarkdown(cell.prompt ?? ''), codeSpan(displayPath(cell.path ?? '', view)), error];
    case 'agent': {
      const states = cell.agents.flatMap(({ name, threadId, state }) =>
        state ? `${codeSpan(name ?? threadId)} ${escapeText(state)}` : [],
      );
      const said = cell.agents.map(({ message }) => excerpt(message));
      if (cell.tool === 'report') return said;
      // Other calls carry the state from before them.
      const tellsStates = cell.tool === 'wait' || cell.tool === 'listAgents' || cell.status === 'failed';
      return tellsStates ? [list(states), ...said] : [excerpt(cell.prompt)];
    }
    case 'hook':
      return [excerpt(cell.entries.map(({ kind, text }) => `${kind}: ${text}`).join('\n'))];
    case 'questions':
      return [list(cell.questions.map(questionMarkdown))];
    default:
      return [error];
  }
}

export function promptMarkdown(text: string): string {
  return quoted(`**Prompt:** ${textMarkdown(text)}`);
}

function headerMarkdown({ session: { model, effort, codexVersion } }: CellOf<'header'>): string {
  return ['**Codex**', ...[codexVersion, model, effort].flatMap((fact) => (fact ? codeSpan(fact) : []))].join(' ');
}

/** The command is set apart from its title, so that it can be copied whole. */
function commandMarkdown(cell: CommandCell, view: ViewContext): string {
  const title =
    titleOf({ ...cell, command: '', output: NO_OUTPUT, actions: hasFailed(cell) ? [] : cell.actions }, view) ?? [];
  const command = cell.command.trim();
  const inline = command.length <= LONGEST_INLINE_COMMAND && !command.includes('\n');
  const heading = [
    titleMarkdown(title.filter(({ style }) => style.bold)),
    inline ? codeSpan(command) : '',
    titleMarkdown(title.filter(({ style }) => !style.bold)),
    cell.durationMs === undefined ? '' : `· ${formatDuration(cell.durationMs)}`,
  ];
  const { omittedLines } = cell.output;
  const output = isCompact(cell, view) ? '' : outputText(cell.output);
  return paragraphs([
    heading.filter(Boolean).join(' '),
    inline ? '' : codeBlock(command, 'sh'),
    output && excerptMarkdown(output, outputRowsOf(cell, view), view, Math.max(0, omittedLines - 2)),
  ]);
}

function exploreMarkdown({ calls }: CellOf<'explore'>, view: ViewContext): string {
  if (view.detail === 'full') return paragraphs(calls.map((call) => commandMarkdown(call, view)));
  const items = calls.map((call) => {
    const failure = hasFailed(call) ? ` (${call.exitCode ? `exit ${call.exitCode}` : 'failed'})` : '';
    return call.actions.map((action) => actionMarkdown(action, view)).join(', ') + failure;
  });
  return paragraphs([calls.some(({ status }) => status === 'running') ? '**Exploring**' : '**Explored**', list(items)]);
}

function actionMarkdown(action: Action, view: ViewContext): string {
  const place = action.path === undefined ? '' : codeSpan(displayPath(action.path, view));
  if (action.kind === 'read') return `Read ${place}`;
  if (action.kind === 'list') return `List ${place || codeSpan(action.command)}`;
  return `Search ${action.query === undefined ? codeSpan(action.command) : codeSpan(action.query) + (place && ` in ${place}`)}`;
}

/** The first and last lines of a text, in `rows` rows with the count of those between. */
function excerptMarkdown(text: string, rows: number, view: ViewContext, notKept = 0): string {
  const plain = (lines: readonly string[]): string[] => lines.map((line) => lineText(ansiLines(line)[0] ?? []));
  const lines = lastState(text).replace(/\n$/, '').split('\n');
  if (view.detail === 'full') return codeBlock(plain(lines).join('\n'));
  const room = Math.max(0, rows - 1);
  const cut = lines.length > rows ? lines.splice(Math.floor(room / 2), lines.length - room).length : 0;
  const shown = plain(lines).map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line));
  if (cut > 0) shown.splice(Math.floor(room / 2), 0, `… +${plural(cut + notKept, 'line')}`);
  return codeBlock(shown.join('\n'));
}

function diffMarkdown(changes: readonly FileChange[], view: ViewContext): string {
  if (changes.length === 1 && changes[0]?.diff === undefined) return '';
  const rows = changes.flatMap((change) => {
    const hunks = parseDiff(change).flatMap((hunk) => ['@@', ...hunk.map(({ sign, text }) => sign + text)]);
    return [`# ${changeName(change, view)}`, ...hunks];
  });
  const omitted = changes.reduce((sum, change) => sum + (change.omitted?.lines ?? 0), 0);
  const cut = omitted + (view.detail === 'full' ? 0 : rows.splice(DIFF_ROWS).length);
  if (cut > 0) rows.push(`… +${plural(cut, 'line')}`);
  return codeBlock(rows.join('\n'), 'diff');
}

function changeName({ path, movedTo }: FileChange, view: ViewContext): string {
  return [path, movedTo].flatMap((each) => (each ? displayPath(each, view) : [])).join(' → ');
}

function contentText(content: McpContent): string {
  if (content.kind === 'text') return content.text;
  return 'uri' in content ? `${content.kind}: ${content.uri}` : `<${content.kind} content>`;
}

function stepMarkdown({ text, state }: CellOf<'todo'>['steps'][number]): string {
  return `[${state === 'done' ? 'x' : ' '}] ${escapeText(text.trim())}${state === 'doing' ? ' (in progress)' : ''}`;
}

function questionMarkdown({ question, answers }: CellOf<'questions'>['questions'][number]): string {
  return `**Asked:** ${escapeText(question.trim())} **Answer:** ${escapeText(answers.join('; ').trim()) || '(none)'}`;
}

/** A cell's first row, without its bullet and with its opening words still bold. */
export function titleMarkdown(line: Line): string {
  const parts = line.filter(({ text }, index) => index > 0 || text.trim() !== '•');
  const restAt = parts.findIndex(({ text, style }: Span) => !style.bold && text.trim() !== '');
  const split = restAt === -1 ? parts.length : restAt;
  const [bold, rest] = [parts.slice(0, split), parts.slice(split)].map((half) => escapeText(lineText(half).trim()));
  return [bold && `**${bold}**`, rest].filter(Boolean).join(' ');
}

function textMarkdown(text: string): string {
  return text
    .trim()
    .split('\n')
    .map((line) => escapeText(line.trim()).trim())
    .join('\n');
}

function list(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}
