import { expect, test } from 'vitest';
import { animate, beatAt, findShimmers } from '../../src/terminal/shimmer.js';
import { span } from '../../src/text/line.js';
import type { Theme } from '../../src/text/theme.js';

const DARK: Theme = { depth: 24, foreground: [229, 229, 229], background: [30, 30, 30] };

/** What is written at each wake-up of one sweep, after the first drawing. */
function sweep(text: string, theme: Theme): string[] {
  const rows = [findShimmers([span('•', { shimmer: true }), span(' '), span(text, { shimmer: true })])];
  const writes: string[] = [];
  for (let now = 0; now < 2000; ) {
    const { time, lastsMs } = beatAt(rows, now, theme) ?? expect.unreachable();
    writes.push(animate(rows, 3, time, theme));
    now += lastsMs + 1;
  }
  return writes.slice(1);
}

test("the band takes each letter through Codex's greys, in order, and rests between sweeps", () => {
  const writes = sweep('Working', DARK);
  const greys = Array.from(writes.join('').matchAll(/38;2;(\d+);\d+;\d+mW/g), (match) => Number(match[1]));
  expect(greys).toEqual([0xd3, 0xa7, 0x6f, 0x43, 0x31, 0x43, 0x6f, 0xa7, 0xd3, 0xe5]);
  expect(writes.filter((bytes) => bytes === '').length).toBeLessThanOrEqual(2);
});

test('without true colour the bullet blinks, and no colour is set', () => {
  const bytes = sweep('Working', { depth: 4 }).join('');
  expect(bytes.match(/[•◦]/g)).toEqual(['◦', '•', '◦']);
  expect(bytes).not.toContain('38;');
});

test('with nothing to animate there is no beat', () => {
  expect(beatAt([findShimmers([span('Working')])], 0, DARK)).toBeUndefined();
});
