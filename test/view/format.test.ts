import { expect, test } from 'vitest';
import { displayPath, formatDuration, formatElapsed, formatTokens } from '../../src/view/format.js';

test('times and counts', () => {
  expect([0, 59_999, 60_000, 3_600_000].map(formatElapsed)).toEqual(['0s', '59s', '1m 00s', '1h 00m 00s']);
  expect([4.6, 1500, 59_999, 75_000].map(formatDuration)).toEqual(['4ms', '1.50s', '59.99s', '1m 15s']);
  expect([0, 999, 1000, 1_234_567].map(formatTokens)).toEqual(['0', '999', '1,000', '1,234,567']);
});

test.each([
  ['/h/demo/a', '/h/demo', 'a'],
  ['/h/demo2/a', '/h/demo', '~/demo2/a'],
  ['/h/demo', '/h/demo', '~/demo'],
  ['/home/a', '/h/demo', '/home/a'],
  ['/etc/a', '/', 'etc/a'],
  ['C:\\work\\a', 'C:\\work\\', 'a'],
  ['a/b', undefined, 'a/b'],
])('%s from %s is %s', (path, cwd, shown) => {
  expect(displayPath(path, { cwd, home: '/h' })).toBe(shown);
});
