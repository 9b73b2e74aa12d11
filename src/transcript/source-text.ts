import type { FileChange } from '../protocol/items.js';
import type { Cell, CellOf } from '../run/cells.js';
import { outputText } from '../run/output.js';
import { plainOutput } from '../text/ansi.js';
import { lineText } from '../text/line.js';
import { sanitizeBlock } from '../text/sanitize.js';
import { transcriptLines } from '../view/cell.js';
import { resultLine } from '../view/command-transcript.js';
import { DEFAULT_VIEW, type ViewContext } from '../view/context.js';

const UNWRAPPED: ViewContext = { ...DEFAULT_VIEW, width: 1000, theme: { depth: 1 } };

/** Texts that between them hold whatever a cell's rows say. The common and the large cells are not drawn for it. */
export function searchableText(cell: Cell): string[] {
  switch (cell.kind) {
    case 'command':
      return [`$ ${cell.command}`, withoutEscapes(outputText(cell.output)), lineText(resultLine(cell))];
    case 'explore':
      return cell.calls.flatMap(searchableText);
    case 'message':
    case 'reasoning':
    case 'plan':
      return [cell.text, cell.text.replace(/[*`~\\]/g, '')];
    case 'user':
    case 'notice':
      return [cell.text];
    case 'mcp': {
      // A result in JSON is drawn with one space after each colon and comma.
      const result = withoutEscapes(resultOf(cell));
      return [`Called ${invocationOf(cell)}`, result, result.replace(/(?<=[:,])\s*/g, ' ')];
    }
    case 'patch':
    case 'diff':
      return [drawnText({ ...cell, changes: cell.changes.map(withoutDiff) }), ...cell.changes.map(changeText)];
    case 'separator':
      return [];
    default:
      return [drawnText(cell)];
  }
}

/** What the copy-command key copies. */
export function commandOf(cell: Cell): string | undefined {
  if (cell.kind === 'mcp') return sanitizeBlock(invocationOf(cell));
  return 'command' in cell ? sanitizeBlock(cell.command) : undefined;
}

/** What the copy-output key copies: a call's result, a message's Markdown, a patch's diff, or else the cell's text. */
export function outputOf(cell: Cell): string {
  return plainOutput(rawOutputOf(cell));
}

function rawOutputOf(cell: Cell): string {
  if (cell.kind === 'command') return outputText(cell.output);
  if (cell.kind === 'mcp') return resultOf(cell);
  if ('changes' in cell) return cell.changes.map(changeText).join('\n');
  return 'text' in cell ? cell.text : drawnText(cell);
}

function invocationOf({ server, tool, arguments: given }: CellOf<'mcp'>): string {
  return `${server}.${tool}(${given})`;
}

function resultOf({ content = [], error }: CellOf<'mcp'>): string {
  const texts = content.flatMap((part) => ('text' in part ? part.text : 'uri' in part ? part.uri : []));
  return texts.concat(error ? `Error: ${error}` : []).join('\n');
}

function changeText({ path, movedTo, diff = '' }: FileChange): string {
  return `${movedTo ? `${path} → ${movedTo}` : path}\n${diff}`;
}

function withoutDiff(change: FileChange): FileChange {
  return { ...change, diff: undefined };
}

function drawnText(cell: Cell): string {
  return transcriptLines(cell, UNWRAPPED).map(lineText).join('\n');
}

function withoutEscapes(text: string): string {
  return text.includes('\x1b') || text.includes('\b') ? plainOutput(text) : text;
}
