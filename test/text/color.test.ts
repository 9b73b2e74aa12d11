import { expect, test } from 'vitest';
import { ansiLines } from '../../src/text/ansi.js';
import { BOLD, type Color, DIM, onBackground, RED, span } from '../../src/text/line.js';
import { paintLine } from '../../src/text/paint.js';
import type { ColorDepth } from '../../src/text/theme.js';
import { styled } from './styled.js';

test.each([
  ['a\n\nb\n', ['a', '', 'b']],
  ['\x1b[1;31ma\nb\x1b[0m c', ['«1 bold|a»', '«1 bold|b» c']],
  ['\x1b[92ma\x1b[38;5;200mb\x1b[38;2;1;2;3mc', ['«10|a»«200|b»«#010203|c»']],
  ['\x1b[31ma\x1b[mb', ['«1|a»b']],
  ['10%\r50%\r\x1b[K100%\r\n', ['100%']],
  ['\x1b]0;title\x07a\x1b[2J\tb', ['a    b']],
  ['\x1b]unended\nnext', ['', 'next']],
])('reads the output %j', (output, lines) => {
  expect(ansiLines(output).map(styled)).toEqual(lines);
});

test("output's colours go under the style that it is given", () => {
  expect(ansiLines('\x1b[31ma', DIM).map(styled)).toEqual(['«1 dim|a»']);
});

test('a painted line starts and ends in the default style', () => {
  expect(paintLine([span('a', BOLD), span('b', RED), span('c'), span('d', RED)], 24)).toBe(
    '\x1b[1ma\x1b[0;31mb\x1b[mc\x1b[31md\x1b[m',
  );
});

test('a background is filled in before the text', () => {
  expect(paintLine(onBackground([span('a')], 22), 8)).toBe('\x1b[48;5;22m\x1b[Ka\x1b[m');
});

test.each<[Color, ColorDepth, string]>([
  ['#89b4fa', 24, '\x1b[38;2;137;180;250ma\x1b[m'],
  ['#89b4fa', 8, '\x1b[38;5;111ma\x1b[m'],
  ['#444444', 8, '\x1b[38;5;238ma\x1b[m'],
  ['#89b4fa', 4, '\x1b[34ma\x1b[m'],
  [12, 4, '\x1b[94ma\x1b[m'],
  [12, 1, 'a'],
])('paints %s at depth %i', (fg, depth, painted) => {
  expect(paintLine([span('a', { fg })], depth)).toBe(painted);
});
