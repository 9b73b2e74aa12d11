import { boundaryAtOrBefore, lineEnd, lineStart, nextBoundary, previousBoundary } from '../editor/boundaries.js';
import { type Editor, moveTo } from '../editor/editor.js';
import type { Range, Vim, VimBuffer } from './state.js';

const UNDO_DEPTH = 200;

export function isVisual({ mode }: Vim): boolean {
  return mode === 'visual' || mode === 'visualLine';
}

export function startInsert(vim: Vim, editor: Editor): Vim {
  if (vim.mode === 'insert') return vim;
  return { ...checkpoint(vim, editor), mode: 'insert', pending: [], beforeTyping: undefined };
}

/** Makes `editor` the state that the next undo goes back to. */
export function checkpoint(vim: Vim, editor: Editor): Vim {
  return { ...vim, undo: [...vim.undo.slice(1 - UNDO_DEPTH), editor], redo: [] };
}

/** In Normal mode the caret stands on a character, never after the last of its line. */
export function settleVim({ mode }: Vim, editor: Editor): Editor {
  const { text, cursor } = editor;
  const isPastEnd = (text[cursor] ?? '\n') === '\n' && (text[cursor - 1] ?? '\n') !== '\n';
  return mode === 'normal' && isPastEnd ? moveTo(editor, previousBoundary(text, cursor), editor.goal) : editor;
}

export function selection({ editor: { text, cursor }, vim }: VimBuffer): Range | undefined {
  if (!isVisual(vim)) return undefined;
  const anchor = boundaryAtOrBefore(text, vim.anchor);
  const from = Math.min(anchor, cursor);
  const last = Math.max(anchor, cursor);
  return vim.mode === 'visual' ? { from, to: nextBoundary(text, last) } : wholeLines(text, from, last);
}

export function wholeLines(text: string, from: number, to: number): Range {
  return { from: lineStart(text, from), to: lineEnd(text, to), linewise: true };
}
