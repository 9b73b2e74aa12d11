import { expect, test } from 'vitest';
import { transcriptLines } from '../../src/view/cell.js';
import { command, draw, explore, failed, LONG, texts, VIEW } from './cells.js';

const rowsOf = (...scripts: string[]): string[] => draw(explore(...scripts.map((script) => command(script)))).slice(1);

test('neighbouring reads merge without repeats, and a mixed call does not', () => {
  expect(rowsOf('cat a', 'cat b && cat a', 'ls lib && cat c && cat d', 'cat e', 'rg x lib', 'rg --files')).toEqual([
    '  └ Read a, b',
    '    List lib',
    '    Read c',
    '    Read d',
    '    Read e',
    '    Search x in lib',
    '    List rg --files',
  ]);
});

test('it is Exploring while any call runs', () => {
  expect(draw(explore(command('cat a', '', { status: 'running' }), command('ls')))[0]).toBe('• Exploring');
  expect(draw(explore(command('ls')))[0]).toBe('• Explored');
});

test('files of one name show enough of their paths', () => {
  expect(rowsOf('cat a/src/x.ts', 'cat b/src/x.ts', 'cat c/lib/x.ts', 'cat x.ts', 'cat d/y.ts')).toEqual([
    '  └ Read a/src/x.ts, b/src/x.ts, lib/x.ts, x.ts, y.ts',
  ]);
  expect(rowsOf('cat ./a/x.ts', 'cat /h/demo/a/x.ts', 'cat a/x.ts')).toEqual(['  └ Read x.ts']);
});

test('a failed read has its own row, and a search without a match is no failure', () => {
  const cell = explore(
    command('cat a'),
    failed('cat nope', 1),
    command('cat b'),
    failed('rg x', 1),
    failed('rg "("', 2),
  );
  expect(draw(cell).slice(1)).toEqual([
    '  └ Read a',
    '    Read nope (exit 1)',
    '    Read b',
    '    Search x',
    '    Search ( (exit 2)',
  ]);
});

test('a long entry wraps as in Codex', () => {
  expect(draw(explore(command('ls'), command(`rg "${LONG} " src`)), { width: 60 }).slice(2)).toEqual([
    '    Search the quick well-known brown fox jumps over the',
    '    lazy',
    '           dog and/or keeps on running through the forest',
    '           in',
    '           src',
  ]);
});

test('the other views have a row a call, or every call in full', () => {
  const cell = explore(command('cat a', 'one'), command('ls lib && rg x', 'two'));
  expect(draw(cell, { detail: 'compact' })).toEqual(['• Read a', '• List lib · Search x']);
  expect(draw(cell, { detail: 'full' })).toEqual(['• Ran cat a', '  └ one', '', '• Ran ls lib && rg x', '  └ two']);
  expect(texts(transcriptLines(cell, VIEW))).toEqual(['$ cat a', 'one', '✓', '', '$ ls lib && rg x', 'two', '✓']);
});
