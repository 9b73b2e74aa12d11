import type { McpContent } from '../protocol/items.js';
import type { CellOf } from '../run/cells.js';
import { BLANK, CYAN, DIM, type Line, span, textLines } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import { lineWidth } from '../text/width.js';
import { wrapLine } from '../text/wrap.js';
import { CUT_SHORT, callHeader, isCompact, SUCCESS } from './call.js';
import type { ViewContext } from './context.js';
import { BRANCH, firstLine, fitRows, SPACE, shorten, withGutter, wrapText } from './rows.js';

type McpCell = CellOf<'mcp'>;

const TITLES = { ...CUT_SHORT, running: 'Calling', completed: 'Called', failed: 'Called' } as const;
const LONGEST_ARGUMENTS = 4000;
// Longer text is not worth parsing for the few rows of it that show.
const LONGEST_JSON = 1024 * 1024;
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[:,]|\s+/g;

export function mcpLines(cell: McpCell, view: ViewContext): Line[] {
  const title = callHeader(cell.status, TITLES[cell.status], view, SUCCESS);
  const call = invocation(cell, view);
  const header = [...title, SPACE, ...call];
  if (isCompact(cell, view)) return [truncateLine(header, view.width)];
  const results = resultRows(cell, view);
  const rows =
    lineWidth(header) <= view.width
      ? [header, ...withGutter(results, BRANCH)]
      : [...fitRows([title], view.width), ...withGutter(wrapDetail(call, view).concat(results), BRANCH)];
  if (!cell.content?.some(({ kind }) => kind === 'image')) return rows;
  return rows.concat(fitRows([BLANK, [span('tool result (image output)')]], view.width));
}

function invocation({ server, tool, arguments: args, status }: McpCell, view: ViewContext): Line {
  const shown = view.detail === 'full' ? args : shorten(args, LONGEST_ARGUMENTS);
  const call = [span(server, CYAN), span('.'), span(tool, CYAN), span('('), span(shown, DIM), span(')')];
  // Otherwise only the bullet's colour would tell.
  return status === 'failed' && view.theme.depth === 1 ? [...call, span(' (failed)', DIM)] : call;
}

function resultRows({ content, error, status, progress }: McpCell, view: ViewContext): Line[] {
  if (status === 'running' && progress) return wrapDetail([span(cut(firstLine(progress), view), DIM)], view);
  const problem = error ?? (status === 'completed' && !content ? 'MCP tool call completed without a result' : '');
  const lines = (content ?? []).flatMap((block) => textLines(blockText(block, view), DIM));
  const rows = lines.flatMap((line) => wrapDetail(line, view));
  if (!problem) return rows;
  const paragraph = cut(`Error: ${problem}`, view).replace(/\n+/g, '\n');
  return rows.concat(wrapText(paragraph, DIM, view.width - 4, { first: BLANK, rest: BRANCH.rest }));
}

function blockText(block: McpContent, view: ViewContext): string {
  switch (block.kind) {
    case 'text':
      return cut(spacedJson(block.text), view);
    case 'resource':
      return `embedded resource: ${block.uri}`;
    case 'link':
      return `link: ${block.uri}`;
    default:
      return `<${block.kind} content>`;
  }
}

/** Codex cuts a result by characters, not by rows. */
function cut(text: string, view: ViewContext): string {
  return view.detail === 'full' ? text : shorten(text, view.outputLines * (view.width - 5));
}

/** JSON on one line, with spaces at which it can wrap. Other text stays as it is. */
function spacedJson(text: string): string {
  if (text.length > LONGEST_JSON || !/^\s*[[{]/.test(text)) return text;
  try {
    JSON.parse(text);
  } catch {
    return text;
  }
  // Spacing the source, not the parsed value, keeps the order of keys and the digits of large numbers.
  return text.replace(JSON_TOKEN, (token) => (token[0] === '"' ? token : token.trim() && `${token} `));
}

function wrapDetail(line: Line, view: ViewContext): Line[] {
  return wrapLine(line, view.width - 4, { rest: BRANCH.rest });
}
