import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Cell } from '../../src/run/cells.js';
import { lineWidth } from '../../src/text/width.js';
import { FUZZ } from '../support/fuzz.js';
import { command, explore, failed, seq } from '../view/cells.js';
import { prompt, Reader, say } from './reader.js';

const WORDS = [
  'a',
  'word ',
  '\n',
  '日本語',
  '👩‍👩‍👧',
  'e\u0301',
  '\x1b[31m',
  '\t',
  `https://a.test/${'x'.repeat(90)} `,
];
const KEYS = 'up down page-up page-down home end f shift-f p shift-p d left right n shift-n / a enter esc c o';
const text = fc.array(fc.constantFrom(...WORDS), { maxLength: 30 }).map((words) => words.join(''));
const cell = fc.oneof<fc.Arbitrary<Cell>[]>(
  text.map(say),
  text.map(prompt),
  text.map((output) => failed('make', 2, output)),
  text.map((output) => explore(command('cat a', output), failed('cat b', 1))),
);
const size = fc.record({ width: fc.integer({ min: 20, max: 120 }), height: fc.integer({ min: 5, max: 30 }) });

test('any keys, resizes and arrivals leave exactly a screenful', () => {
  const move = fc.oneof({ weight: 6, arbitrary: fc.constantFrom(...KEYS.split(' ')) }, size, fc.array(cell));
  const property = fc.property(fc.array(cell), size, fc.array(move, { minLength: 10 }), (cells, start, moves) => {
    const reader = new Reader(cells, start);
    for (const each of moves) {
      if (typeof each === 'string') reader.press(each);
      else if (Array.isArray(each)) reader.content.active = each;
      else reader.resize(each.width, each.height);
      const { lines, context } = reader;
      expect(lines).toHaveLength(context.height);
      expect(Math.max(...lines.map(lineWidth))).toBeLessThanOrEqual(context.width);
    }
  });
  fc.assert(property, FUZZ);
});

test('a page down and a page up come back to the same rows', () => {
  const property = fc.property(fc.array(cell), fc.nat(20), (cells, rows) => {
    const reader = new Reader([...cells, command('seq', seq(60))]).press('home', ...Array(rows).fill('down'));
    const before = reader.rows;
    expect(reader.press('page-down', 'page-up').rows).toEqual(before);
  });
  fc.assert(property, FUZZ);
});
