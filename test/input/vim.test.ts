import { expect, test } from 'vitest';
import { withVim } from '../../src/input/composer/draft.js';
import { draftText, vimMode } from '../../src/input/composer/state.js';
import { loadKeymap } from '../../src/input/keymap.js';
import { Typist } from './typist.js';

function vim(...context: ConstructorParameters<typeof Typist>): Typist {
  return new Typist(...context).apply((composer) => withVim(composer, true));
}

// The results in both tables are those of Vim 9 with `nojoinspaces`.
test.each([
  ['3w', 'one two.|three  four'],
  ['2W', 'one two.three  |four'],
  ['2e', 'one tw|o.three  four'],
  ['$B', 'one two.three  |four'],
  ['d2w', '|.three  four'],
  ['2dW', '|four'],
  ['cwx<esc>w.', 'x |x.three  four'],
  ['c2ex<esc>', '|x.three  four'],
  ['dfe', '| two.three  four'],
  ['dt.', '|.three  four'],
  ['te;', 'one two.th|ree  four'],
  ['$Fo;,', 'one two.three  f|our'],
  ['3rx', 'xx|x two.three  four'],
  ['30rx', '|one two.three  four'],
  ['3~', 'ONE| two.three  four'],
  ['2xp', 'eo|n two.three  four'],
  ['ywP', 'one| one two.three  four'],
  ['3ix<esc>', 'xx|xone two.three  four'],
  ['Ax<esc>0.', 'one two.three  fourx|x'],
  ['dwdwu', '|two.three  four'],
  ['xxx2u<ctrl-r>', '|e two.three  four'],
  ['x3.', '|two.three  four'],
  ['wD', 'one| '],
  ['wCx<esc>', 'one |x'],
  ['2sx<esc>', '|xe two.three  four'],
  ['wved', 'one |.three  four'],
  ['wvey$p', 'one two.three  fourtw|o'],
  ['yewvep', 'one on|e.three  four'],
  ['veohd', '| two.three  four'],
  ['viw~', '|ONE two.three  four'],
  ['vllrx', '|xxx two.three  four'],
  ['vld.', '|two.three  four'],
  ['$2X', 'one two.three  f|r'],
  ['daw', '|two.three  four'],
  ['$daw', 'one two.thre|e'],
  ['wciWx<esc>', 'one |x  four'],
])('on one line, %s gives %j', (keys, after) => {
  expect(vim().start('|one two.three  four').type(keys).shown).toBe(after);
});

test.each([
  ['dd', 'if (a) {\n  |more\n}'],
  ['2dd', 'if (a) {\n|}'],
  ['ddp', 'if (a) {\n  more\n  |f(x, "y z");\n}'],
  ['yyP', 'if (a) {\n  |f(x, "y z");\n  f(x, "y z");\n  more\n}'],
  ['dk', '  |more\n}'],
  ['dG', '|if (a) {'],
  ['dgg', '  |more\n}'],
  ['G', 'if (a) {\n  f(x, "y z");\n  more\n|}'],
  ['3gg', 'if (a) {\n  f(x, "y z");\n  |more\n}'],
  ['^', 'if (a) {\n  |f(x, "y z");\n  more\n}'],
  ['$j', 'if (a) {\n  f(x, "y z");\n  mor|e\n}'],
  ['$jjkk', 'if (a) {\n  f(x, "y z")|;\n  more\n}'],
  ['J', 'if (a) {\n  f(x, "y z");| more\n}'],
  ['3J', 'if (a) {\n  f(x, "y z"); more| }'],
  ['ccx<esc>', 'if (a) {\n|x\n  more\n}'],
  ['2ox<esc>', 'if (a) {\n  f(x, "y z");\nx\n|x\n  more\n}'],
  ['Ox<esc>j.', 'if (a) {\nx\n|x\n  f(x, "y z");\n  more\n}'],
  ['Ix<esc>', 'if (a) {\n  |xf(x, "y z");\n  more\n}'],
  ['d%', 'if (a) {\n  |;\n  more\n}'],
  ['di{', 'if (a) {\n|}'],
  ['ci{x<esc>', 'if (a) {\n|x\n}'],
  ['da{', 'if (a)| '],
  ['ci"x<esc>', 'if (a) {\n  f(x, "|x");\n  more\n}'],
  ['da"', 'if (a) {\n  f(x,|);\n  more\n}'],
  ['fxdi(', 'if (a) {\n  f(|);\n  more\n}'],
  ['Vjd', 'if (a) {\n|}'],
  ['VjJ', 'if (a) {\n  f(x, "y z");| more\n}'],
  ['Vyjp', 'if (a) {\n  f(x, "y z");\n  more\n  |f(x, "y z");\n}'],
  ['vjd', 'if (a) {\n  |ore\n}'],
  ['Vcx<esc>', 'if (a) {\n|x\n  more\n}'],
  ['$dw', 'if (a) {\n  f(x, "y z"|)\n  more\n}'],
  ['$w', 'if (a) {\n  f(x, "y z");\n  |more\n}'],
])('across lines, %s gives %j', (keys, after) => {
  expect(vim().start('if (a) {\n  |f(x, "y z");\n  more\n}').type(keys).shown).toBe(after);
});

test('Esc cancels a command, a selection or Insert mode before it reaches the application', () => {
  const typist = vim().type('iab<esc>2d<esc>v<esc>');
  expect([typist.shown, vimMode(typist.composer), typist.intents]).toEqual(['a|b', 'normal', []]);
  expect(typist.type('<esc>').intents).toEqual([{ type: 'unhandled' }]);
});

test('a command starts from Normal mode, the next draft starts in Insert, and k recalls', () => {
  const typist = vim({ history: ['older'] }).type('/mo<enter>');
  expect(typist.messages).toMatchObject([{ text: '/model' }]);
  expect(vimMode(typist.composer)).toBe('insert');
  expect(typist.type('<esc>kk').shown).toBe('olde|r');
});

test('Ctrl+R searches history when there is nothing to redo', () => {
  expect(vim({ history: ['older'] }).type('<ctrl-r>old<enter>').shown).toBe('olde|r');
});

test('Esc and a quick key, which arrive as Alt, still leave Insert mode', () => {
  expect(vim().type('iab<alt-x>').shown).toBe('|a');
});

test('a folded paste is one character, and pasting can be undone', () => {
  const big = 'x'.repeat(2000);
  const typist = vim().type('iab<esc>').paste(big).type('hxp');
  expect(draftText(typist.composer)).toBe(`ab${big}`);
  expect(draftText(typist.type('3u').composer)).toBe('ab');
});

test('keys follow the keymap', () => {
  const keymap = loadKeymap({ vim_normal: { start_change_operator: 'q' }, vim_operator: { motion_word_forward: 'n' } });
  expect(vim({ keymap }).start('|a b c').type('dwdnqnx<esc>').shown).toBe('|x c');
});
