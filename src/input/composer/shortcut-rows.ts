import { DIM, type Line, span } from '../../text/line.js';
import { spellKey } from '../key-spec.js';
import { actionFor, type Keymap, keyHint } from '../keymap.js';

const GAP = 8;

/** The `?` help: two columns where they fit. An action without a key is left out. */
export function shortcutRows(keymap: Keymap, width: number, running: boolean): Line[] {
  const newline = keymap.editor.insert_newline.find((key) => !actionFor(keymap, 'composer', key));
  const shortcuts = [
    ['/', 'for commands'],
    ['!', 'for shell commands'],
    [newline && spellKey(newline), 'for newline'],
    [keyHint(keymap, 'composer', 'queue'), running ? 'to queue message' : 'to submit message'],
    ['@', 'for file paths'],
    ['ctrl + v', 'to paste images'],
    [keyHint(keymap, 'global', 'open_external_editor'), 'to edit in external editor'],
    ['esc esc', 'to edit previous message'],
    [keyHint(keymap, 'composer', 'history_search_previous'), 'search history'],
    ['ctrl + c', running ? 'to interrupt' : 'to exit'],
    [keyHint(keymap, 'chat', 'decrease_reasoning_effort'), 'reasoning down'],
    [keyHint(keymap, 'chat', 'increase_reasoning_effort'), 'reasoning up'],
    ['shift + tab', 'to change mode'],
    [keyHint(keymap, 'global', 'open_transcript'), 'to view transcript'],
    [keyHint(keymap, 'global', 'copy'), 'to copy the last answer'],
    [keyHint(keymap, 'global', 'cycle_detail'), 'to change detail'],
    [keyHint(keymap, 'composer', 'undo'), 'to undo an edit'],
  ].flatMap(([key, purpose]) => (key ? [`${key} ${purpose}`] : []));
  const left = shortcuts.filter((_, index) => index % 2 === 0);
  const column = Math.max(...left.map((text) => text.length)) + GAP;
  const pairs = left.map((text, index) => (text.padEnd(column) + (shortcuts[2 * index + 1] ?? '')).trimEnd());
  return (pairs.every((row) => row.length <= width) ? pairs : shortcuts).map((row) => [span(row, DIM)]);
}
