import { expect, test } from 'vitest';
import { BOLD, CARET, lineText, span } from '../../src/text/line.js';
import { truncateLine } from '../../src/text/truncate.js';
import { splitLine, type WrapOptions, wrapLine } from '../../src/text/wrap.js';
import { styled } from './styled.js';

test.each<[string, string, string[], WrapOptions?]>([
  ['at spaces', 'one two three four', ['one two', 'three four']],
  ['nothing', '', ['']],
  ['after a hyphen', 'a well-known one', ['a well-', 'known one']],
  ['not after a hyphen, if asked', 'a well-known', ['a', 'well-known'], { hyphens: false }],
  ['not inside a flag', 'running --all', ['running', '--all']],
  ['after a slash', 'see src/main.rs', ['see src/', 'main.rs']],
  ['not before a dot, even after a space', 'do run it .env', ['do run', 'it .env']],
  ['a long word from a row of its own', 'a bbbbbbbbbbbb c', ['a', 'bbbbbbbbbb', 'bb c']],
  ['between ideographs, but not before their stop', '日本語です。次', ['日本語で', 'す。次']],
  ['around a URL, and then only at spaces', 'a well-known a.com/b-c/d/e f', ['a', 'well-known', 'a.com/b-c/d/e', 'f']],
  ['an indented URL onto its own row', '  a.com/bbbbbb', ['', 'a.com/bbbbbb']],
  ['an indented URL in place, if words follow', '  a.com/bbbbbb c', ['  a.com/bbbbbb', 'c']],
  ['inside a URL, if asked', 'a.com/bbb/ccc', ['a.com/bbb/', 'ccc'], { urls: false }],
  ['under a margin', 'one two three', ['- one two', '    three'], { first: [span('- ')], rest: [span('    ')] }],
])('wraps %s', (_name, text, rows, options) => {
  expect(wrapLine([span(text)], 10, options).map(lineText)).toEqual(rows);
});

test('styles carry over a break', () => {
  expect(wrapLine([span('a '), span('bb cc', BOLD), span('!')], 4).map(styled)).toEqual(['a «bold|bb»', '«bold|cc»!']);
});

test('splitting keeps spaces and the caret', () => {
  const rows = splitLine([span('ab 日'), CARET, span('c')], 4);
  expect(rows.map(lineText)).toEqual(['ab ', '日c']);
  expect(rows[1]).toContain(CARET);
});

test.each([
  ['abcd', 'abcd'],
  ['abcde', 'abc…'],
  ['日本語', '日…'],
])('%s is cut to %s', (text, cut) => {
  expect(lineText(truncateLine([span(text)], 4))).toBe(cut);
});
