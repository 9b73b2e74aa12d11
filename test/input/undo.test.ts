import { expect, test } from 'vitest';
import { withDraft } from '../../src/input/composer/draft.js';
import { draftText } from '../../src/input/composer/state.js';
import { Typist } from './typist.js';

test.each([
  ['one two<alt-z>', 'one |'],
  ['one two<alt-z><f7><alt-z>', '|'],
  ['one two<alt-z><alt-z><alt-shift-z>', 'one |'],
  ['one two<ctrl-u><ctrl-_>', 'one two|'],
  ['one two<backspace><backspace><alt-z>', 'one two|'],
  ['ab<left>x<alt-z>', 'a|b'],
  ['one two<ctrl-w><alt-z><ctrl-y>', 'one twotwo|'],
  ['one<alt-z>x<alt-shift-z>', 'x|'],
  ['one<ctrl-c><alt-z>', 'one|'],
  ['one<enter><alt-z>', '|'],
  ['one<ctrl-r>old<enter><alt-z>', 'one|'],
])('%s leaves %j', (keys, shown) => {
  expect(new Typist({ history: ['older'] }).type(keys).shown).toBe(shown);
});

test('undo brings back a folded paste, and the draft from before an external edit', () => {
  const big = 'x'.repeat(2000);
  const typist = new Typist().paste(big).apply((composer) => withDraft(composer, 'edited'));
  expect(draftText(typist.type('<alt-z>').composer)).toBe(big);
});
