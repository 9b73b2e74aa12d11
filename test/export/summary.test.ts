import { expect, test } from 'vitest';
import { effectsOf } from '../../src/export/command-effects.js';
import type { CallStatus, FileChange } from '../../src/protocol/items.js';
import type { Cell } from '../../src/run/cells.js';
import type { AgentWork } from '../../src/run-files/agents.js';
import { prompt, say } from '../transcript/reader.js';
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
  expect(print(CELLS, { summary: true })).toBe(`• 1m 30s in all

• Turn completed · 1,280 tokens (1,200 in, 80 out)

• Failures: 3 · 5 commands in all
  └ cat gone (exit 1)
    npm test (exit 1) ×2, passed later

• Files changed: 2
  └ b.ts edited
    a.ts → c.ts (+4 -2) edited

• Commands that may have written files: 3
  └ npm test ×3

• Slowest steps:
  └ web search ink • 1m 30s
    npm test • 1m 15s

• Long silences:
  └ during web search ink • no activity for 1m 30s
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

const summaryOf = (cells: Cell[], agents?: AgentWork[]): string => print(cells, { summary: true }, DONE, agents);
const EDIT = patch('completed', edit('a.ts'));

test('it opens with the prompt and the run, and ends with the answer', () => {
  const run = { ...DONE, session: { model: 'gpt-5.5', effort: 'low', cwd: '/shop', branch: 'fix' } };
  const cells = [
    { ...prompt('Fix it'), endedAt: 0 },
    { ...say('Fixed.'), endedAt: 600_000 },
  ];
  const summary = print(cells, { summary: true }, run);
  expect(summary).toMatch(/^› Fix it\n {2}└ gpt-5.5 low · \/shop · branch fix · 10m 00s in all\n/);
  expect(summary).toMatch(/after the prompt • no activity for 10m 00s\n\n• Final answer:\n {2}Fixed\.\n$/);
  expect(print(cells, { summary: true }, { ...run, outcome: 'interrupted' })).toContain('Last message:');
});

test('the wait for a next prompt is neither a silence nor working time', () => {
  const cells = [prompt('a'), say('b'), prompt('c'), say('d')].map((cell, index) => ({
    ...cell,
    endedAt: [0, 2000, 9e6, 9e6 + 1000][index],
  }));
  expect(summaryOf(cells)).toContain('3s in all');
  expect(summaryOf(cells)).not.toContain('silences');
});

test.each<[string, Cell[], string | undefined]>([
  ['a patch', [command('./verify'), EDIT], './verify (files were edited after)'],
  ['a command', [command('npm test'), command('sed -i s/a/b/ c')], 'npm test (files may have been edited after)'],
  ['a failure', [failed('make', 2), command('make'), EDIT], 'passed later, but files were edited after'],
  ['another pass', [command('npm test'), EDIT, command('npm test'), command('git commit -am x')], undefined],
  ['its own log', [EDIT, command('npm test > log')], undefined],
  ['no check', [command('git status'), command('mkdir x'), EDIT], undefined],
])('a pass is stale only if an edit follows it: %s', (_, cells, note) => {
  if (note) expect(summaryOf(cells)).toContain(note);
  else expect(summaryOf(cells)).not.toContain('edited after');
});

test("a sub-agent's edit is ordered by its time, where there is one", () => {
  const agent = (endedAt: number): AgentWork[] => [{ threadId: 'a', name: 'scout', cells: [{ ...EDIT, endedAt }] }];
  expect(summaryOf([command('make', '', { endedAt: 50 })], agent(60))).toContain('files were edited after');
  expect(summaryOf([command('make', '', { endedAt: 50 })], agent(40))).not.toContain('edited after');
  expect(summaryOf([command('make')], agent(40))).toContain('may have been edited after');
});

test('it claims no "none" that it cannot know', () => {
  const summary = summaryOf([command('node gen.js', '', { status: 'unfinished', exitCode: undefined })]);
  expect(summary).toContain('Failures: 0 known · 1 command in all, 1 with no recorded exit code');
  expect(summary).toContain('Files changed: 0 known');
  expect(summaryOf([], [{ threadId: 'a', name: 'scout' }])).toMatch(/1 sub-agent not counted.*Failures: 0 known/s);
  expect(summaryOf([command('git diff | wc -l')])).toMatch(/Failures: none.*Files changed: none/s);
});

test.each([
  ['git log --oneline | head -3 2>/dev/null; echo "a > b"', false, false],
  ['cd web && CI=1 npm test 2>&1 | tail', false, true],
  ['echo "$(./gen)"', false, true],
  ["cat > a.ts <<'END'\nrm(x)\nrun()\nEND", true, false],
  ['echo x >>notes', true, false],
  ['git -C web checkout .', true, false],
  ['npx prettier --write .', true, false],
  ['cargo fmt --check', false, true],
  ['find . -name "*.o" -delete && make', true, true],
])('the effects of %j', (script, writes, runsProgram) => {
  expect(effectsOf(script)).toEqual({ writes, runsProgram });
});

test("a late result and a sub-agent's error are each counted once", () => {
  const started = command('serve', '', { id: 'c', status: 'background', exitCode: undefined });
  const agents = [{ threadId: '/root/scout', name: 'scout', message: 'No quota' }];
  const report: Cell = { kind: 'agent', id: 'r', status: 'failed', tool: 'report', agents };
  const summary = summaryOf(
    [started, { ...failed('serve', 7), resultOf: 'c' }, report],
    [{ threadId: 'a', name: 'scout', cells: [], outcome: 'failed' }],
  );
  expect(summary).toContain(
    'Failures: 2 · 1 command in all\n  └ serve (exit 7)\n    sub-agent scout: No quota (failed)',
  );
});
