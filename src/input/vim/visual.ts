import { graphemes } from '../../text/width.js';
import { previousBoundary } from '../editor/boundaries.js';
import { moveTo } from '../editor/editor.js';
import { placeAt } from './changes.js';
import { wholeLines } from './modes.js';
import { perform, SHORTHANDS } from './perform.js';
import { rangeOf } from './ranges.js';
import type { Action, Command, Range, VimBuffer } from './state.js';

const ON_WHOLE_LINES: readonly Action[] = [
  'delete_char_backward',
  'delete_to_line_end',
  'change_to_line_end',
  'substitute_line',
  'yank_line',
  'join_lines',
];

/** Applies a command that is not a motion to the selection. */
export function actOnSelection(buffer: VimBuffer, command: Command, selected: Range): VimBuffer {
  const { editor, vim } = buffer;
  const { action, character } = command;
  if (!action) return selectObject(buffer, command);
  if (action === 'open_line_below' || action === 'open_line_above') {
    return { editor: placeAt(editor, vim.anchor), vim: { ...vim, anchor: editor.cursor } };
  }
  const { from, to, linewise } = ON_WHOLE_LINES.includes(action)
    ? wholeLines(editor.text, selected.from, Math.max(vim.anchor, editor.cursor))
    : selected;
  // As a count of lines or characters from its start, the same command can be repeated elsewhere.
  const text = editor.text.slice(from, to);
  const count = (linewise ? text.split('\n') : graphemes(text)).length;
  const target = action === 'join_lines' ? undefined : ({ type: linewise ? 'lines' : 'characters' } as const);
  const start: VimBuffer = { editor: moveTo(editor, from), vim: { ...vim, mode: 'normal' } };
  return perform(start, { action: SHORTHANDS[action]?.action ?? action, target, count, character });
}

function selectObject(buffer: VimBuffer, command: Command): VimBuffer {
  const { editor, vim } = buffer;
  const range = rangeOf(buffer, command);
  if (!range || range.from >= range.to) return buffer;
  return {
    editor: moveTo(editor, previousBoundary(editor.text, range.to)),
    vim: { ...vim, mode: 'visual', anchor: range.from },
  };
}
