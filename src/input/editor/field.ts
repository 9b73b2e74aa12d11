import { CARET, type Line, span } from '../../text/line.js';
import { fittingLength, graphemes, graphemeWidth } from '../../text/width.js';
import type { Input } from '../input.js';
import { actionFor, type Keymap } from '../keymap.js';
import { type Editor, insert } from './editor.js';
import { editWithKey } from './emacs.js';

const LONGEST_PASTE = 20_000;

/** Edits a one-line field. Returns the same editor if the input is not for it. */
export function updateField(editor: Editor, input: Input, keymap: Keymap): Editor {
  if (input.type === 'paste') {
    const text = graphemes(input.text.slice(0, 2 * LONGEST_PASTE))
      .slice(0, LONGEST_PASTE)
      .join('');
    return insert(editor, text.replace(/^\n|\n$/g, '').replace(/[\n\t]/g, ' '));
  }
  const action = actionFor(keymap, 'editor', input.key);
  if (action === 'insert_newline' || action === 'move_up' || action === 'move_down') return editor;
  return editWithKey(editor, input, keymap, Number.POSITIVE_INFINITY) ?? editor;
}

/** The field in at most `width` columns, scrolled to show the caret. */
export function fieldLine({ text, cursor }: Editor, width: number): Line {
  let room = width - 1;
  let start = cursor;
  for (const grapheme of graphemes(text.slice(0, cursor)).reverse()) {
    if (graphemeWidth(grapheme) > room) break;
    room -= graphemeWidth(grapheme);
    start -= grapheme.length;
  }
  const end = cursor + fittingLength(text, cursor, room + 1);
  return [span(text.slice(start, cursor)), CARET, span(text.slice(cursor, end))];
}
