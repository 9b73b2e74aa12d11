import { expect, test } from 'vitest';
import { createKeyParser } from '../../src/terminal/keys/parser.js';
import { Typist } from './typist.js';

test.each([
  ['この関数を修正する|', '<ctrl-w><ctrl-w>', 'この関数を|'],
  ['|我们需要修改', '<alt-f>', '我们|需要修改'],
  ['ภาษาไทย|', '<alt-b>', 'ภาษา|ไทย'],
  ['修正foo_bar|', '<ctrl-w>', '修正|'],
  ['ที่|', '<backspace>', 'ที|'],
  ['नमस्ते|', '<backspace><backspace>', 'नमस्|'],
  ['a👩‍👩‍👧|', '<backspace>', 'a|'],
  ['a🇯🇵|', '<backspace>', 'a|'],
  ['ae\u0301|', '<backspace>', 'a|'],
])('in %j, %s leaves %j', (start, keys, shown) => {
  expect(new Typist().start(start).type(keys).shown).toBe(shown);
});

test.each([
  ['\x1b[1089::99;5u', 'ctrl-c'],
  ['\x1b[968::99;5u', 'ctrl-c'],
  ['\x1b[1103:1071:122;4u', 'alt-shift-z'],
  ['\x1b[1094;5u', 'ctrl-w'],
  ['\x1b[27;5;1089~', 'ctrl-c'],
  ['\x1bи', 'alt-b'],
  // On Dvorak the letter counts, and not its place.
  ['\x1b[106::99;5u', 'ctrl-j'],
])('%j is %s', (bytes, key) => {
  const keys: unknown[] = [];
  createKeyParser((batch) => keys.push(...batch)).push(bytes);
  expect(keys).toEqual([{ type: 'key', key }]);
});
