import type { Cell } from '../run/cells.js';
import { shownReasoning } from '../run/reasoning.js';
import { type Line, lineText, span, verbatimLines } from '../text/line.js';
import { agentLines } from './agent.js';
import { commandLines } from './command.js';
import { commandTranscriptLines, rawCommandLines } from './command-transcript.js';
import type { ViewContext } from './context.js';
import { exploreLines } from './explore.js';
import { headerLines } from './header.js';
import { hookLines, runningHookLines } from './hook.js';
import { imageLines } from './image.js';
import { mcpLines } from './mcp.js';
import { messageLines, reasoningLines } from './message.js';
import { compactionLines, noticeLines, reviewLines, separatorLines, sleepLines, unknownLines } from './notice.js';
import { diffCellLines, patchLines } from './patch.js';
import { proposedPlanLines, todoLines } from './plan.js';
import { questionsLines } from './questions.js';
import { afterBlank, fitRows, joinBlocks } from './rows.js';
import { scriptLines } from './script.js';
import { terminalLines } from './terminals.js';
import { userLines } from './user.js';
import { webSearchLines } from './web-search.js';

/** A cell as history shows it, with no blank row before it. Empty if it does not show. */
export function cellLines(cell: Cell, view: ViewContext): Line[] {
  switch (cell.kind) {
    case 'header':
      return headerLines(cell, view);
    case 'user':
      return userLines(cell, view);
    case 'message':
      return messageLines(cell, view);
    case 'reasoning':
      return reasoningLines(cell, view);
    case 'command':
      return commandLines(cell, view);
    case 'script':
      return scriptLines(cell, view);
    case 'sleep':
      return sleepLines(cell, view);
    case 'explore':
      return exploreLines(cell, view);
    case 'terminal':
      return terminalLines(cell, view);
    case 'patch':
      return patchLines(cell, view);
    case 'diff':
      return diffCellLines(cell, view);
    case 'mcp':
      return mcpLines(cell, view);
    case 'webSearch':
      return webSearchLines(cell, view);
    case 'todo':
      return todoLines(cell, view);
    case 'plan':
      return proposedPlanLines(cell, view);
    case 'image':
      return imageLines(cell, view);
    case 'agent':
      return agentLines(cell, view);
    case 'review':
      return reviewLines(cell, view);
    case 'compaction':
      return compactionLines(cell, view);
    case 'hook':
      return hookLines(cell, view);
    case 'questions':
      return questionsLines(cell, view);
    case 'notice':
      return noticeLines(cell, view);
    case 'separator':
      return separatorLines(cell, view);
    case 'report':
      return fitRows(cell.lines, view.width);
    case 'unknown':
      return unknownLines(cell, view);
  }
}

/** A cell as it is printed under the one before it: a blank row, then its rows. Empty if it does not show. */
export function spacedCellLines(cell: Cell, view: ViewContext, raw = false): Line[] {
  return afterBlank(raw ? rawLines(cell, view) : cellLines(cell, view));
}

/** A cell with nothing cut, as the transcript shows it. */
export function transcriptLines(cell: Cell, view: ViewContext): Line[] {
  if (cell.kind === 'command') return commandTranscriptLines(cell, view);
  if (cell.kind === 'explore') return joinBlocks(cell.calls.map((call) => commandTranscriptLines(call, view)));
  return cellLines(cell, { ...view, detail: 'full' });
}

/** A cell for copying from the terminal: Markdown as its source, and nothing styled, wrapped or cut. */
export function rawLines(cell: Cell, view: ViewContext): Line[] {
  if (cell.kind === 'separator') return [];
  if (cell.kind === 'user' || cell.kind === 'message' || cell.kind === 'plan' || cell.kind === 'reasoning') {
    const source = (cell.kind === 'reasoning' ? shownReasoning(cell) : cell.text).trimEnd();
    return source === '' ? [] : verbatimLines(source);
  }
  const plain = { ...view, width: Number.MAX_SAFE_INTEGER, theme: { depth: 1 } } as const;
  if (cell.kind === 'explore') return joinBlocks(cell.calls.map((call) => rawLines(call, view)));
  if (cell.kind === 'command') return rawCommandLines(cell, plain);
  const lines = transcriptLines(cell, plain);
  const gutter = cell.kind === 'mcp' || cell.kind === 'webSearch' || cell.kind === 'todo' ? /^(?:• | {2}[└ ] )/ : '';
  return lines.map((line) => [span(lineText(line).replace(gutter, ''))]);
}

/** The cells that can still change, each after a blank row. Neighbouring runs of one hook share a row. */
export function activeLines(cells: readonly Cell[], view: ViewContext): Line[] {
  let sameHooks = 0;
  return cells.flatMap((cell, index) => {
    sameHooks++;
    if (isSameRunningHook(cell, cells[index + 1])) return [];
    const lines =
      cell.kind === 'hook' && sameHooks > 1 ? runningHookLines(cell, sameHooks, view) : cellLines(cell, view);
    sameHooks = 0;
    return afterBlank(lines);
  });
}

function isSameRunningHook(a: Cell, b: Cell | undefined): boolean {
  if (a.kind !== 'hook' || b?.kind !== 'hook') return false;
  return a.outcome === 'running' && b.outcome === 'running' && a.event === b.event && a.message === b.message;
}
