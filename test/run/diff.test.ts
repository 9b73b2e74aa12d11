import { expect, test } from 'vitest';
import { countChanges, parseDiff } from '../../src/run/diff.js';

const parse = (diff: string): string[][] =>
  parseDiff({ kind: 'update', path: 'a', diff }).map((hunk) =>
    hunk.map(({ number, sign, text }) => `${number ?? '?'}${sign}${text}`),
  );

test('deletions take old numbers and the rest new ones', () => {
  expect(parse('@@ -5,2 +7,2 @@ fn\n a\n-b\n+c\n@@\n+d')).toEqual([['7 a', '6-b', '8+c'], ['?+d']]);
});

test('headers and notes are passed over, but not lines that look like them', () => {
  const diff = '--- a\n+++ b\n@@ -1 +1 @@\n--- x\n+++ y\n\\ No newline at end of file\n\n\nMoved to: b';
  expect(parse(diff)).toEqual([['1--- x', '1+++ y']]);
});

test('an empty line inside a hunk is context', () => {
  expect(parse('@@ -1,2 +1,1 @@\n\n-b\n\n')).toEqual([['1 ', '2-b']]);
});

test('counts need every diff', () => {
  const added = { kind: 'add', path: 'a', diff: '-x\n@@\n' } as const;
  expect(countChanges([added, { kind: 'delete', path: 'b', diff: 'x' }])).toEqual({ added: 2, removed: 1 });
  expect(countChanges([added, { kind: 'delete', path: 'b' }])).toBeUndefined();
});
