import { expect, test } from 'vitest';
import { rewriteMarkdown } from '../../src/export/markdown-rewrite.js';
import type { Cell } from '../../src/run/cells.js';
import { prompt, say } from '../transcript/reader.js';
import { command, explore, failed, seq } from '../view/cells.js';
import { print } from './print.js';

test('a run reads as a page', () => {
  const cells: Cell[] = [
    prompt('Fix it'),
    failed('npm test', 1, seq(9)),
    { kind: 'patch', id: 'p', status: 'completed', changes: [{ kind: 'add', path: '/h/demo/a.md', diff: '```\n' }] },
    command('set -e\nmake', '', { status: 'interrupted', durationMs: 4 }),
    say('All **done**.'),
  ];
  expect(print(cells, { format: 'markdown' }).split('\n\n')).toEqual([
    '> **Prompt:** Fix it',
    '**Ran** `npm test` (exit 1)',
    '```\n1\n2\n… +5 lines\n8\n9\n```',
    '**Added** a.md (+1 -0)',
    '````diff\n# a.md\n@@\n+```\n````',
    '**Interrupted** · 4ms',
    '```sh\nset -e\nmake\n```',
    'All **done**.',
    '**Turn completed** · 1,280 tokens (1,200 in, 80 out)\n',
  ]);
});

test.each([
  '## Title\n\nSome **bold**, *italic*, ~~gone~~ and `code` in snake_case, from me@a.test.',
  '- one\n  - nested\n- two\n\n3. three\n4. four\n\n   ```ts\n   const a = 1;\n   ```',
  '> quoted\n>\n> again',
  '| a | b |\n| --- | --: |\n| `c` | d \\| e |',
  `\`\`\`\n${seq(100)}\`\`\``,
])('plain Markdown is kept: %#', (source) => {
  expect(rewriteMarkdown(source)).toBe(source);
});

test.each([
  ['```js\nopen', '```js\nopen\n```'],
  ['<!-- hidden\n\nmore', '```\n<!-- hidden\n\nmore\n```'],
  ['a <img src=x>', 'a &lt;img src=x&gt;'],
  ['![chart](https://a.test/x.png)', 'chart'],
  ['[docs](https://a.test)', 'docs (<https://a.test>)'],
  ['[math.ts](./src/math.ts)', '`./src/math.ts`'],
  ['@team fixes #12', '@&#8203;team fixes #&#8203;12'],
  ['```mermaid\na\n```', '```\na\n```'],
])('%j is made safe', (source, safe) => {
  expect(rewriteMarkdown(source)).toBe(safe);
});

test('plans, reads and failed patches are written from their data, and output keeps its own indentation', () => {
  const cells: Cell[] = [
    {
      kind: 'todo',
      id: 't',
      steps: [
        { text: 'Look', state: 'done' },
        { text: 'Fix', state: 'doing' },
      ],
    },
    explore(command('cat src/a.ts'), failed('rg x gone', 2)),
    command('make', `  └ tree\n${'wide '.repeat(60)}end\n`),
    {
      kind: 'patch',
      id: 'p',
      status: 'failed',
      changes: [{ kind: 'update', path: '/h/demo/a.ts' }],
      error: 'No match',
    },
  ];
  expect(print(cells, { format: 'markdown' }).split('\n\n').slice(0, -1)).toEqual([
    ...['**Updated Plan**', '- [x] Look\n- [ ] Fix (in progress)'],
    ...['**Explored**', '- Read `src/a.ts`\n- Search `x` in `gone` (exit 2)'],
    ...['**Ran** `make`', `\`\`\`\n  └ tree\n${'wide '.repeat(60)}end\n\`\`\``],
    ...['**✘ Failed to apply patch**', '- `a.ts`', '```\nNo match\n```'],
  ]);
});

test('a message of many blocks is written as a short one is', () => {
  const source = `${'- x\n'.repeat(2500)}\n\`\`\`\n${seq(5000)}\`\`\`\n\nend`;
  expect(rewriteMarkdown(source)).toBe(source);
});
