import { expect, test } from 'vitest';
import type { Cell } from '../../src/run/cells.js';
import { command, failed, seq } from '../view/cells.js';
import { prompt, Reader, say } from './reader.js';

const filler = (): Cell => command('seq 1 30', seq(30));
const lit = (reader: Reader): string[] => reader.styled(({ inverse, fg }) => inverse && (fg === 3 || fg === 6));
const current = (reader: Reader): string[] => reader.styled(({ inverse, underline }) => inverse && underline);
const currentRow = (reader: Reader): string | undefined => reader.rowsWith((s) => s.inverse && s.underline)[0];

test('n and N visit every match in turn and wrap round', () => {
  const cells = [say('pin one'), filler(), command('x', `${seq(3000)}a pin, a pin\n${seq(3000)}`), filler()];
  const reader = new Reader(cells).search('pin');
  expect([currentRow(reader), reader.status]).toEqual(['• pin one', 'Continued from the top']);
  expect([currentRow(reader.press('n')), lit(reader)]).toEqual(['a pin, a pin', ['pinpin']]);
  const stops = ['n', 'n', 'shift-n', 'shift-n', 'shift-n'].map((key) => reader.press(key).pager.hit?.column);
  expect(stops).toEqual([9, 2, 9, 2, 2]);
  expect(currentRow(reader)).toBe('• pin one');
});

test('a capital makes case count, and nothing in a query is a pattern', () => {
  const cells = [command('x', 'error\nError\na.c (\nabc (\n')];
  expect(lit(new Reader(cells).search('error'))).toEqual(['error', 'Error']);
  expect(lit(new Reader(cells).search('Error'))).toEqual(['Error']);
  expect(lit(new Reader(cells).search('a.c ('))).toEqual(['a.c (']);
});

test.each<[string, Cell, string, string[]]>([
  ['words on two rows', say(`${'x'.repeat(70)} alpha beta`), 'alpha beta', ['alpha', 'beta']],
  ['a word cut by the edge', command('x', `${'x'.repeat(77)}needle`), 'needle', ['nee', 'dle']],
  ['a quoted paragraph', say(`> ${'x'.repeat(68)} alpha beta`), 'alpha beta', ['alpha', 'beta']],
  ['text across emphasis', say('a **bold** `move`'), 'bold move', ['bold move']],
  ['text across colours', command('x', '\x1b[31merr\x1b[mor: bad'), 'error: bad', ['error: bad']],
  ['wide characters', prompt(`${'語'.repeat(37)}検索`), '検索', ['検', '索']],
  ['an exit code', failed('make', 2), '✗ (2)', ['✗ (2)']],
  ['a notice', { kind: 'notice', id: 'n', level: 'error', text: 'Quota spent' }, 'quota', ['Quota']],
  ['a checklist', { kind: 'todo', id: 't', steps: [{ text: 'Ship it', state: 'done' }] }, 'ship', ['Ship']],
  [
    'a diff',
    { kind: 'patch', id: 'p', status: 'completed', changes: [{ kind: 'add', path: 'a', diff: `${seq(300)}end()` }] },
    'end()',
    ['end()'],
  ],
  [
    'the far end of an MCP result',
    {
      ...({ kind: 'mcp', id: 'm', status: 'completed', server: 's', tool: 't', arguments: '' } as const),
      content: [{ kind: 'text', text: `${'word '.repeat(2000)}\nsecret` }],
    },
    'secret',
    ['secret'],
  ],
])('finds %s out of sight', (_, cell, query, pieces) => {
  expect(current(new Reader([filler(), cell, filler()]).search(query))).toEqual(pieces);
});

test('separate lines do not join into a match', () => {
  expect(new Reader([command('x', seq(3))]).search('12').status).toBe('No match for 12');
});

test('keys type into the field, which lights matches as it grows', () => {
  const reader = new Reader([say('a quiz')]).press('/', 'q', 'u', 'x', 'backspace');
  expect([reader.intent, reader.status, lit(reader)]).toEqual([undefined, '/qu', ['qu']]);
});

test('Esc leaves the field, then the search, then the transcript', () => {
  const reader = new Reader([say('a pin')]).search('pin').press('/', 'x', 'esc');
  expect([reader.intent, lit(reader)]).toEqual([undefined, ['pin']]);
  expect([reader.press('esc').intent, lit(reader)]).toEqual([undefined, []]);
  expect(reader.press('esc').intent).toEqual({ type: 'close' });
});
