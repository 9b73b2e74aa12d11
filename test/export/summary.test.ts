import { expect, test } from 'vitest';
import type { CallStatus, FileChange } from '../../src/protocol/items.js';
import type { Cell } from '../../src/run/cells.js';
import { command, explore, failed } from '../view/cells.js';
import { DONE, print } from './print.js';

const patch = (status: CallStatus, ...changes: FileChange[]): Cell => ({ kind: 'patch', id: 'p', status, changes });
const edit = (path: string, more: Partial<FileChange> = {}): FileChange => {
  return { kind: 'update', path: `/h/demo/${path}`, diff: '@@ -1 +1,2 @@\n-a\n+b\n+c\n', ...more };
};

const CELLS: Cell[] = [
  failed('npm test', 1),
  explore(failed('cat gone', 1), failed('rg nothing', 1)),
  failed('npm test', 1),
  command('rm -r /', '', { status: 'declined', exitCode: undefined }),
  patch('completed', edit('a.ts'), edit('b.ts', { diff: undefined })),
  patch('completed', edit('a.ts', { movedTo: '/h/demo/c.ts' }), edit('b.ts')),
  patch('declined', edit('never.ts')),
  command('npm test', '', { durationMs: 75_000 }),
  { kind: 'webSearch', id: 's', status: 'completed', detail: 'ink', startedAt: 0, endedAt: 90_000 },
];

test('the summary has the verdict, the failures, the files and the slowest steps', () => {
  expect(print(CELLS, { summary: true })).toBe(`• Turn completed · 1,280 tokens (1,200 in, 80 out)

• Failures: 3 · 5 commands in all
  └ cat gone (exit 1)
    npm test (exit 1) ×2, passed later

• Files changed: 2
  └ b.ts edited
    a.ts → c.ts (+4 -2) edited

• Slowest steps:
  └ web search ink • 1m 30s
    npm test • 1m 15s
`);
});

test('in Markdown it says the same', () => {
  const markdown = print(CELLS, { summary: true, format: 'markdown' });
  expect(markdown).toContain('**Failures:** 3 · 5 commands in all\n\n- `cat gone` (exit 1)\n');
  expect(markdown).toContain('- `a.ts → c.ts` (+4 -2) edited');
});

test('it gives the reason for a failed turn, and makes up no times', () => {
  const cells: Cell[] = [command('a'), { kind: 'notice', id: 'n', level: 'error', text: 'Quota spent.' }];
  const summary = print(cells, { summary: true }, { ...DONE, outcome: 'failed' });
  expect(summary).toMatch(/^• Turn failed .*\n {2}└ Quota spent\.\n.*Slowest steps: no durations recorded\n$/s);
  expect(print(cells, { summary: true })).not.toContain('Quota');
});

test('it counts what it has no room to list', () => {
  const many = Array.from({ length: 1200 }, (_, n) => [failed(`job ${n}`, 1), patch('completed', edit(`${n}`))]);
  const summary = print(many.flat(), { summary: true });
  expect(summary).toContain('Failures: 1200, 1150 earlier ones not listed · 1200 commands in all\n  └ job 1150 ');
  expect(summary).toContain('Files changed: 1000, and 200 changes to others');
});
