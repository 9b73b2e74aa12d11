import { expect, test } from 'vitest';
import { ansiLines } from '../../src/text/ansi.js';
import { contrast, readable } from '../../src/text/contrast.js';
import { BOLD, type Color, DIM, onBackground, RED, span } from '../../src/text/line.js';
import { channelsOf, nearestOf256, paintLine } from '../../src/text/paint.js';
import type { ColorDepth } from '../../src/text/theme.js';
import { styled } from './styled.js';

test.each([
  ['a\n\nb\n', ['a', '', 'b']],
  ['\x1b[1;31ma\nb\x1b[0m c', ['«1 bold|a»', '«1 bold|b» c']],
  ['\x1b[92ma\x1b[38;5;200mb\x1b[38;2;1;2;3mc', ['«10|a»«200|b»«#010203|c»']],
  ['\x1b[31ma\x1b[mb', ['«1|a»b']],
  ['10%\r50%\r\x1b[K100%\r\n', ['100%']],
  ['\x1b]0;title\x07a\x1b[2J\tb', ['a    b']],
  ['10%\b\b\b55%\n|\b/\b-\b \bdone', ['55%', 'done']],
  ['_\bab\bb', ['ab']],
  ['working\r\x1b[K\nnext', ['', 'next']],
  ['working\x1b[2K\x1b[1G\x1b[32mok\x1b[m\r\n', ['«2|ok»']],
  ['50 of 90\x1b[8D90\x1b[K', ['90']],
  ['head\na 1%\nb 1%\n\x1b[2A\x1b[2Ka done\n\x1b[2Kb done\n', ['head', 'a done', 'b done']],
  ['a\nb\x1b[2K\x1b[1A\x1b[2K\x1b[Gc\n', ['c']],
  ['\x1b[31m\x1b[Kfound\x1b[m\x1b[K it', ['«1|found» it']],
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

const WHITE = [255, 255, 255] as const;
const onWhite = (fg: Color, depth: ColorDepth, bg?: Color) =>
  readable([span('a', { fg, bg })], { depth, background: WHITE })[0]?.style.fg;

test.each<Color>([3, 6, 7, 11, 15, 226, 255, '#f6e2b7', '#df8e1d'])(
  '%s is darkened until it can be read on white',
  (fg) => {
    for (const depth of [8, 24] as const) {
      const color = onWhite(fg, depth) ?? '#ffffff';
      const shown = depth === 8 && typeof color === 'string' ? nearestOf256(channelsOf(color)) : color;
      expect(contrast(channelsOf(shown), WHITE)).toBeGreaterThanOrEqual(4.5);
    }
  },
);

test('with 16 colours, a darker one or the default stands in for a pale one', () => {
  expect([onWhite(3, 4), onWhite(14, 4), onWhite(10, 4), onWhite('#f6e2b7', 4)]).toEqual([
    undefined,
    4,
    undefined,
    undefined,
  ]);
});

test('what can be read already, or has a dark background of its own, keeps its colour', () => {
  expect([onWhite(1, 24), onWhite('#8839ef', 24), onWhite(15, 24, 1), onWhite(11, 8, '#202020')]).toEqual([
    1,
    '#8839ef',
    15,
    11,
  ]);
});

test.each<Color>(['#f9e2af', '#a6e3a1', '#cba6f7'])('on an unknown background, %s suits both white and black', (fg) => {
  const rgb = channelsOf(readable([span('a', { fg })], { depth: 24 })[0]?.style.fg ?? '#ffffff');
  expect(contrast(rgb, WHITE)).toBeGreaterThanOrEqual(3);
  expect(contrast([30, 30, 30], rgb)).toBeGreaterThanOrEqual(4.5);
});
