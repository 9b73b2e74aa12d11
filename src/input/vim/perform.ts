import { graphemes } from '../../text/width.js';
import { lineEnd, lineStart, nextBoundary, previousBoundary } from '../editor/boundaries.js';
import { type Editor, moveTo, replace } from '../editor/editor.js';
import { cut, join, otherCase, placeAt, put, putOver, remove, repeatText, rewrite, yank } from './changes.js';
import { checkpoint } from './modes.js';
import { firstNonBlank } from './motions.js';
import { rangeOf, travel } from './ranges.js';
import type { Action, Command, Range, Target, VimBuffer } from './state.js';

const RIGHT: Target = { type: 'motion', action: 'move_right' };
const LINE_END: Target = { type: 'motion', action: 'move_line_end' };

/** One-key commands, spelled out as an operator and what it acts on. */
export const SHORTHANDS: Partial<Record<Action, Command>> = {
  delete_char: { action: 'start_delete_operator', target: RIGHT },
  delete_char_backward: { action: 'start_delete_operator', target: { type: 'motion', action: 'move_left' } },
  delete_to_line_end: { action: 'start_delete_operator', target: LINE_END },
  substitute_char: { action: 'start_change_operator', target: RIGHT },
  substitute_line: { action: 'start_change_operator', target: { type: 'lines' } },
  change_to_line_end: { action: 'start_change_operator', target: LINE_END },
  yank_line: { action: 'start_yank_operator', target: { type: 'lines' } },
  replace_char: { action: 'replace_char', target: RIGHT },
  toggle_case: { action: 'toggle_case', target: RIGHT },
};

/** Where each way into Insert mode puts the caret. */
const INSERTIONS: Partial<Record<Action, (editor: Editor) => Editor>> = {
  enter_insert: (editor) => editor,
  append_after_cursor: (editor) => moveTo(editor, Math.min(nextBoundary(editor.text, editor.cursor), endOf(editor))),
  append_line_end: (editor) => moveTo(editor, endOf(editor)),
  insert_line_start: (editor) => moveTo(editor, firstNonBlank(editor.text, editor.cursor)),
  open_line_below: (editor) => replace(editor, endOf(editor), endOf(editor), '\n'),
  open_line_above: (editor) => {
    const start = lineStart(editor.text, editor.cursor);
    return moveTo(replace(editor, start, start, '\n'), start);
  },
};

/** Carries out a command that edits or yanks, and keeps what undo and `.` will need. */
export function perform(buffer: VimBuffer, command: Command): VimBuffer {
  const { action } = command;
  const editor = edit(buffer, command);
  if (!editor || !action) return buffer;
  const inserts = action === 'start_change_operator' || action in INSERTIONS;
  if (!inserts && editor.text === buffer.editor.text) return { ...buffer, editor };
  const before = placeAt(buffer.editor, Math.min(buffer.editor.cursor, editor.cursor));
  const vim = { ...checkpoint(buffer.vim, before), lastChange: command };
  if (!inserts) return { editor, vim };
  const inserting: VimBuffer = { editor, vim: { ...vim, mode: 'insert', beforeTyping: editor } };
  const { typed } = command;
  return typed === undefined ? inserting : leaveInsert({ ...inserting, editor: typeIn(editor, typed) });
}

/** Notes what was typed for `.`, types it again for a count, and steps back onto it. */
export function leaveInsert({ editor: current, vim }: VimBuffer): VimBuffer {
  const { beforeTyping, lastChange } = vim;
  const typed = beforeTyping ? typedSince(beforeTyping, current) : '';
  const { action = '', count = 1 } = (beforeTyping && lastChange) ?? {};
  const again = action in INSERTIONS ? repeatText((action.startsWith('open_line') ? '\n' : '') + typed, count - 1) : '';
  const editor = typeIn(current, again);
  const cursor = Math.max(previousBoundary(editor.text, editor.cursor), lineStart(editor.text, editor.cursor));
  const undo = vim.undo.at(-1)?.text === editor.text ? vim.undo.slice(0, -1) : vim.undo;
  return {
    editor: moveTo(editor, cursor),
    vim: {
      ...vim,
      mode: 'normal',
      undo,
      beforeTyping: undefined,
      lastChange: beforeTyping ? { ...lastChange, typed } : lastChange,
    },
  };
}

function edit(buffer: VimBuffer, command: Command): Editor | undefined {
  const { editor } = buffer;
  const { action, target, count = 1 } = command;
  if (target) {
    const range = rangeOf(buffer, command);
    return range && operate(buffer, command, range);
  }
  if (action === 'join_lines') return join(editor, count);
  if (action === 'paste_after' || action === 'paste_before') return put(editor, action === 'paste_after', count);
  return action && INSERTIONS[action]?.(editor);
}

function operate(
  buffer: VimBuffer,
  { action, target, count, character = '' }: Command,
  range: Range,
): Editor | undefined {
  const { editor } = buffer;
  const isSelection = target?.type !== 'motion';
  switch (action) {
    case 'start_delete_operator':
      return remove(editor, range);
    case 'start_change_operator':
      return cut(editor, range);
    case 'start_yank_operator': {
      if (target?.type === 'object') return moveTo(yank(editor, range), range.from);
      const arrival = target?.type === 'motion' ? travel(buffer, target, count) : undefined;
      return moveTo(yank(editor, range), Math.min(editor.cursor, arrival?.at ?? editor.cursor));
    }
    case 'toggle_case': {
      const toggled = rewrite(editor, range, otherCase);
      return isSelection ? placeAt(toggled, range.from) : toggled;
    }
    case 'replace_char': {
      if (!isSelection && graphemes(editor.text.slice(range.from, range.to)).length < (count ?? 1)) return undefined;
      const replaced = rewrite(editor, range, () => character);
      return placeAt(replaced, isSelection ? range.from : replaced.cursor - 1);
    }
    case 'paste_after':
      return { ...putOver(editor, range), killed: yank(editor, range).killed };
    case 'paste_before':
      return putOver(editor, range);
    default:
      return undefined;
  }
}

function typedSince({ text, cursor }: Editor, now: Editor): string {
  const isOneInsertion =
    now.text.slice(now.cursor) === text.slice(cursor) && now.text.startsWith(text.slice(0, cursor));
  return isOneInsertion ? now.text.slice(cursor, now.cursor) : '';
}

function typeIn(editor: Editor, text: string): Editor {
  return replace(editor, editor.cursor, editor.cursor, text);
}

function endOf({ text, cursor }: Editor): number {
  return lineEnd(text, cursor);
}
