import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import {
  command,
  DONE,
  endTurn,
  fixture,
  jsonl,
  message,
  meta,
  OPENING,
  openTurn,
  scratchFile,
  scratchHome,
  THREAD,
  writeRollout,
} from '../run-files/runs.js';
import { CLI } from '../support/paths.js';
import { runCli, startCli } from './run-cli.js';

interface Expected {
  readonly exit: number;
  readonly args?: string[];
  readonly has?: string[];
  readonly once?: string[];
  readonly lacks?: string[];
}

const EXPECTED: Record<string, Expected> = JSON.parse(fs.readFileSync(fixture('inputs/expected.json'), 'utf8'));

test.each(Object.entries(EXPECTED))(
  'show reads %s',
  async (name, { exit, args = [], has = [], once = [], lacks = [] }) => {
    const { code, stdout, stderr } = await runCli(['show', ...args, fixture(`inputs/${name}`)], {
      env: { COLUMNS: '200' },
    });
    expect(code).toBe(exit);
    expect(stderr).toMatch(exit === 2 ? /^codex-ink: .+\n$/ : /^$/);
    for (const text of has) expect(stdout).toContain(text);
    for (const text of once) expect(stdout.split(text), text).toHaveLength(2);
    for (const text of lacks) expect(stdout).not.toContain(text);
  },
);

test('a pipe prints each cell as it settles, and ends with the verdict', async () => {
  const cli = startCli([]);
  cli.stdin.write(jsonl(...OPENING, command('make', 'built\n')));
  await expect.poll(() => cli.seen.stdout).toBe('• Ran make\n  └ built\n');
  cli.stdin.end(jsonl(DONE));
  expect(await cli.ended).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/\nTurn completed · 14 tokens.*\n$/),
  });
});

test('without a terminal, the list of runs is plain text', () => {
  const env = { CODEX_HOME: scratchHome() };
  const file = writeRollout(env.CODEX_HOME, THREAD, jsonl(meta(THREAD), ...openTurn(1, 'Go'), ...endTurn(1, 'Done')));
  const listed = execFileSync(process.execPath, [CLI, 'watch'], { env, stdio: ['ignore', 'pipe'], encoding: 'utf8' });
  expect(listed).toBe(`Completed    /shop  Go\n3s           just now · Done\n${file}\n\n`);
});

test('empty input is refused', async () => {
  expect(await runCli([])).toEqual({ code: 2, stdout: '', stderr: 'codex-ink: The input is empty.\n' });
});

test('a reader that leaves ends it quietly', async () => {
  const cli = startCli(['watch', '-']);
  cli.stdout.destroy();
  cli.stdin.write(jsonl(...OPENING, message('Unread')));
  expect(await cli.ended).toEqual({ code: 0, stdout: '', stderr: '' });
});

test('without a terminal, a file is followed until a signal', async () => {
  const file = scratchFile(jsonl(...OPENING, message('One')));
  const cli = startCli(['watch', file]);
  await expect.poll(() => cli.seen.stdout).toContain('One');
  fs.appendFileSync(file, jsonl({ type: 'turn.failed', error: { message: 'No quota' } }));
  await expect.poll(() => cli.seen.stdout).toContain('No quota');
  process.kill(cli.pid, 'SIGINT');
  expect(await cli.ended).toMatchObject({ code: 1, stdout: expect.stringMatching(/Turn failed\n$/) });
});

test.each([
  [80, '• Ran dump'],
  [200, 'Skipped a line of more than 128 MB'],
])('a line of %i MB between two messages is read in a small heap', async (megabytes, shown) => {
  const [before = '', after = ''] = jsonl(...OPENING, message('One'), command('dump', '@'), message('Two'), DONE).split(
    '@',
  );
  const cli = startCli(['show', '-'], { env: { NODE_OPTIONS: '--max-old-space-size=320' } });
  const megabyte = Buffer.from(`${'x'.repeat(1022)}\\n`.repeat(1024));
  for (const part of [before, ...Array(megabytes).fill(megabyte), after]) cli.stdin.write(part);
  cli.stdin.end();
  const { code, stdout } = await cli.ended;
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringMatching(new RegExp(`One.*${shown}.*Two`, 's')) });
});

test('CR ends a line, a damaged last record is reported, and reformatted JSON is named as the cause', async () => {
  const records = [...OPENING, message('One'), DONE];
  const show = (input: string) => runCli(['show'], { input });
  expect(await show(jsonl(...records).replaceAll('\n', '\r'))).toEqual(await show(jsonl(...records)));
  expect((await show(jsonl(...records).replace(/}\n$/, ',}\n'))).stdout).toContain('not valid JSON');
  expect((await show(JSON.stringify(records, null, 2))).stderr).toContain('on a line of its own');
});
