import { expect, test } from 'vitest';
import { editorRows } from '../../src/input/editor/draw.js';
import { editorOf, moveTo } from '../../src/input/editor/editor.js';
import { fieldLine, updateField } from '../../src/input/editor/field.js';
import { DEFAULT_KEYMAP } from '../../src/input/keymap.js';
import { keysOf, Typist, withCaret } from './typist.js';

test.each([
  ['a👨‍👩‍👧|', '<backspace>', 'a|'],
  ['|e\u0301x', '<delete>', '|x'],
  ['🇩🇪🇫🇷|', '<left>', '🇩🇪|🇫🇷'],
  ['🇩|x🇪', '<delete>', '🇩🇪|'],
  ['src/main.ts  |', '<ctrl-w>', 'src/main.|'],
  ['|one two', '<alt-d><ctrl-e><ctrl-y>', ' twoone|'],
  ['one tw|o', '<alt-b><alt-b><alt-f>', 'one| two'],
  ['one\nt|wo', '<ctrl-a><ctrl-a>', '|one\ntwo'],
  ['one\nt|wo', '<home><home>', 'one\n|two'],
  ['o|ne\ntwo', '<ctrl-e><ctrl-e>', 'one\ntwo|'],
  ['o|ne\ntwo', '<ctrl-k><ctrl-k>', 'o|two'],
  ['one\ntw|o', '<ctrl-u><ctrl-u>', 'one|o'],
  ['a|', '<shift-enter><ctrl-j><alt-enter>', 'a\n\n\n|'],
  ['abcd|e\nx\n日本語です', '<down><down>', 'abcde\nx\n日本|語です'],
  ['ab|c', '<up>', '|abc'],
  ['aaaa bbbb cccc d|d', '<up>', 'aaaa b|bbb cccc dd'],
])('%j then %s gives %j', (before, keys, after) => {
  expect(new Typist({ width: 13 }).start(before).type(keys).shown).toBe(after);
});

test.each([
  ['aaaa bbbb-cccc', ['aaaa bbbb-', 'cccc|']],
  ['aaaaaaaaaa   b', ['aaaaaaaaaa', 'b|']],
  ['aaaaaaaaaa', ['aaaaaaaaaa|']],
  ['a日本語ですね', ['a日本語で', 'すね|']],
  ['\ta\tb\tc\n', ['    a    b', '    c', '|']],
])('%j wraps at ten columns', (text, rows) => {
  expect(editorRows(editorOf(text), { width: 10, maxRows: 9 }).map(withCaret)).toEqual(rows);
});

test('a tall text scrolls to the caret', () => {
  const editor = editorOf('1\n2\n3\n4\n5\n6');
  const shown = (cursor: number): string =>
    editorRows(moveTo(editor, cursor), { width: 10, maxRows: 3 }).map(withCaret).join(' ');
  expect([0, 6, 11].map(shown)).toEqual(['|1 2 3', '3 |4 5', '4 5 6|']);
});

test('a field stays one line, scrolls sideways and leaves other keys alone', () => {
  const editor = updateField(editorOf('日本'), { type: 'paste', text: 'a\nb\x1b[31m\n' }, DEFAULT_KEYMAP);
  expect(editor.text).toBe('日本a b');
  expect(withCaret(fieldLine(editor, 7))).toBe('本a b|');
  expect(withCaret(fieldLine(moveTo(editor, 0), 5))).toBe('|日本a');
  for (const key of keysOf('<enter><up><tab><esc>')) expect(updateField(editor, key, DEFAULT_KEYMAP)).toBe(editor);
});
