import type { Input } from '../input.js';
import { actionFor, type KeyAction, type Keymap } from '../keymap.js';
import { backspaceBoundary, lineEnd, lineStart, nextBoundary, previousBoundary } from './boundaries.js';
import { type Editor, insert, kill, moveTo, replace } from './editor.js';
import { moveVertically } from './layout.js';
import { wordEnd, wordStart } from './words.js';

export type Key = Extract<Input, { type: 'key' }>;

/** Applies an editing key, or types it. Undefined for any other key. */
export function editWithKey(editor: Editor, { key, text }: Key, keymap: Keymap, width: number): Editor | undefined {
  const action = actionFor(keymap, 'editor', key);
  if (action) return perform(editor, action, key, width);
  return text === undefined ? undefined : insert(editor, text);
}

function perform(editor: Editor, action: KeyAction<'editor'>, key: string, width: number): Editor {
  const { text, cursor, killed } = editor;
  switch (action) {
    case 'insert_newline':
      return insert(editor, '\n');
    case 'move_left':
      return moveTo(editor, previousBoundary(text, cursor));
    case 'move_right':
      return moveTo(editor, nextBoundary(text, cursor));
    case 'move_up':
      return moveVertically(editor, width, -1);
    case 'move_down':
      return moveVertically(editor, width, 1);
    case 'move_word_left':
      return moveTo(editor, wordStart(text, cursor));
    case 'move_word_right':
      return moveTo(editor, wordEnd(text, cursor));
    // From the edge of a line, every key but Home and End goes on to the next one.
    case 'move_line_start':
      return moveTo(editor, lineStart(text, key === 'home' ? cursor : cursor - 1));
    case 'move_line_end':
      return moveTo(editor, lineEnd(text, key === 'end' ? cursor : cursor + 1));
    case 'delete_backward':
      return replace(editor, backspaceBoundary(text, cursor), cursor, '');
    case 'delete_forward':
      return replace(editor, cursor, nextBoundary(text, cursor), '');
    case 'delete_backward_word':
      return kill(editor, wordStart(text, cursor), cursor);
    case 'delete_forward_word':
      return kill(editor, cursor, wordEnd(text, cursor));
    case 'kill_line_start':
      return kill(editor, Math.min(lineStart(text, cursor), previousBoundary(text, cursor)), cursor);
    case 'kill_line_end':
      return kill(editor, cursor, Math.max(lineEnd(text, cursor), nextBoundary(text, cursor)));
    case 'kill_whole_line':
      return kill(editor, lineStart(text, cursor), nextBoundary(text, lineEnd(text, cursor)));
    case 'yank':
      return replace(editor, cursor, cursor, killed.linewise ? `${killed.text}\n` : killed.text);
  }
}
