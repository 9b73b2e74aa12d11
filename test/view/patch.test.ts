import { expect, test } from 'vitest';
import type { FileChange } from '../../src/protocol/items.js';
import type { CellOf } from '../../src/run/cells.js';
import type { Theme } from '../../src/text/theme.js';
import { cellLines, transcriptLines } from '../../src/view/cell.js';
import { draw, seq, styleOf, texts, VIEW } from './cells.js';

const patch = (...changes: FileChange[]): CellOf<'patch'> => ({ kind: 'patch', id: 'p', status: 'completed', changes });
const add = (path: string, diff?: string): FileChange => ({ kind: 'add', path, diff });
const EDIT: FileChange = { kind: 'update', path: '/h/demo/a.foo', diff: '@@ -1 +1 @@\n-old\n+new\n' };

test('hunks are numbered, separated and hard-wrapped', () => {
  const diff = '@@ -4,2 +4,3 @@\n 4\n-5\n+five\n+\n@@ -999 +1000 @@\n-999\n+the quick brown fox jumps over it\n';
  expect(draw(patch({ kind: 'update', path: '/h/demo/n.txt', diff }), { width: 30 })).toEqual([
    '• Edited n.txt (+3 -2)',
    '       4  4',
    '       5 -5',
    '       5 +five',
    '       6 +',
    '         ⋮',
    '     999 -999',
    '    1000 +the quick brown fox',
    '          jumps over it',
  ]);
});

test('several files are sorted folder by folder, and a rename keeps its diff', () => {
  const moved = { ...EDIT, path: '/h/demo/a-b', movedTo: '/h/c', diff: `${EDIT.diff}\n\nMoved to: /h/c` };
  expect(draw(patch(moved, { kind: 'delete', path: '/h/demo/a/z', diff: 'x\n' }))).toEqual([
    '• Edited 2 files (+1 -2)',
    '  └ a/z (+0 -1)',
    '    1 -x',
    '',
    '  └ a-b → ~/c (+1 -1)',
    '    1 -old',
    '    1 +new',
  ]);
});

test('no count or line number is invented', () => {
  expect(draw(patch(add('a')))).toEqual(['• Added a']);
  expect(draw(patch(add('a'), add('b', 'x')))).toEqual(['• Edited 2 files', '  └ a', '  └ b (+1 -0)', '    1 +x']);
  expect(draw(patch({ ...EDIT, diff: '@@\n-old\n+new' })).slice(1)).toEqual(['    -old', '    +new']);
});

test.each([
  ['running', '• Applying patch'],
  ['failed', '✘ Failed to apply patch'],
  ['declined', '• Declined patch'],
  ['interrupted', '• Interrupted patch'],
  ['unfinished', '• Unfinished patch'],
] as const)('a %s patch only names its files', (status, title) => {
  expect(draw({ ...patch(EDIT), status })).toEqual([title, '  └ a.foo']);
  expect(texts(transcriptLines({ ...patch(EDIT), status }, VIEW))).toContain('    1 +new');
});

test('past 200 rows the rest is in the transcript', () => {
  const cell = patch(add('a.ts', seq(10_000)));
  expect(draw(cell).slice(200)).toEqual(['      200 +200', '    … +9800 lines (ctrl + t to view transcript)']);
  expect(transcriptLines(patch(add('a', seq(300))), VIEW)).toHaveLength(301);
  expect(draw(patch(add('a', seq(200))))).toHaveLength(201);
  expect(draw(patch(add('a', 'x'.repeat(2_000_000))))).toHaveLength(202);
});

test('a large patch names every file, however many rows are cut', () => {
  const rows = draw(
    patch(add('a.ts', seq(500)), ...Array.from({ length: 300 }, (_, index) => add(`f${index}`, 'x\n'))),
  );
  expect(rows.filter((row) => row.startsWith('  └ '))).toHaveLength(301);
  expect(rows.at(-1)).toContain('+601 lines');
});

test.each<[Theme, unknown]>([
  [{ depth: 24 }, '#213a2b'],
  [{ depth: 8 }, 22],
  [{ depth: 24, background: [255, 255, 255] }, '#dafbe1'],
  [{ depth: 4 }, undefined],
])('an added row on %j', (theme, bg) => {
  expect(styleOf(cellLines(patch(EDIT), { ...VIEW, theme }), 'new')).toEqual({ fg: 2, bg });
});

test("highlighting follows a rename's destination, and dims deletions", () => {
  const lines = cellLines(patch({ ...EDIT, movedTo: 'b.ts', diff: '@@ -1 +1 @@\n-return\n+throw' }), VIEW);
  expect(styleOf(lines, 'throw')?.fg).toMatch(/^#/);
  expect(styleOf(lines, 'return')).toMatchObject({ dim: true, bg: '#4a221d' });
});

test('changes that are only shown have their own title', () => {
  expect(draw({ kind: 'diff', id: 'd', title: 'This turn', changes: [add('a', 'x')] })).toEqual([
    '• This turn (+1 -0)',
    '  └ a (+1 -0)',
    '    1 +x',
  ]);
});
