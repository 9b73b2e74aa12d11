import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import {
  endTurn,
  jsonl,
  logged,
  meta,
  openTurn,
  scratchHome,
  threadId,
  writeRollout,
  zstdFrame,
} from '../run-files/runs.js';
import { writeFiles } from '../support/world.js';
import { runCli } from './run-cli.js';

const DAY = 86_400;
const response = (payload: object): object => logged(2, payload, 'response_item');
const text = (role: string, words: string): object =>
  response({ type: 'message', role, content: [{ type: 'input_text', text: words }] });
const item = (body: object): object =>
  logged(2, { type: 'item_completed', item: { id: JSON.stringify(body).slice(0, 99), ...body } });
const patch = (status: string, file: string): object =>
  item({ type: 'FileChange', status, changes: { [file]: { type: 'add', content: 'inside' } } });

function addRun(home: string, serial: number, records: object[], header?: object): string {
  return writeRollout(home, threadId(serial), jsonl(meta(threadId(serial), header), ...records));
}

function homeWithRuns(): string {
  const home = scratchHome();
  const opening = [text('developer', 'injected'), text('user', '# AGENTS.md instructions for /shop\n\ninjected')];
  addRun(home, 1, [...opening, ...openTurn(1, 'Fix the CAFÉ menu'), ...endTurn(1, 'Суп.\nIt said "no way".')], {
    base_instructions: 'injected',
  });
  const printed = `${'x'.repeat(300_000)} printed`;
  const ran = item({
    type: 'CommandExecution',
    command: ['npm', 'run', 'lint'],
    aggregated_output: printed,
    exit_code: 0,
  });
  const work = [ran, patch('completed', '/web/src/cart.ts'), patch('failed', '/web/src/never.ts')];
  const failure = logged(9 * DAY, { type: 'task_complete', error: 'No quota' });
  addRun(home, 2, [...openTurn(9 * DAY, `${'long '.repeat(60_000)}menu`), ...work, failure], { cwd: '/web/app' });
  addRun(home, 3, openTurn(1, 'menu helper'), { source: { subagent: 'review' } });
  const packed = jsonl(meta(threadId(4)), ...openTurn(1, 'Packed away'), ...endTurn(1, 'ЩИ')).replaceAll(
    'ЩИ',
    '\\u0429\\u0418',
  );
  fs.mkdirSync(path.join(home, 'archived_sessions'));
  fs.writeFileSync(path.join(home, `archived_sessions/rollout-1-${threadId(4)}.jsonl.zst`), zstdFrame(packed));
  writeFiles(home, { 'session_index.jsonl': jsonl({ id: threadId(1), thread_name: 'Lunch' }) });
  return home;
}

async function found(home: string, ...args: string[]): Promise<{ threadId: string }[]> {
  return JSON.parse((await runCli(['list', '--format', 'json', ...args], { env: { CODEX_HOME: home } })).stdout);
}

test.each<[string[], number[]]>([
  [[], [1, 2, 4]],
  [['MENU'], [1, 2]],
  [['café'], [1]],
  [['СУП'], [1]],
  [['щи'], [4]],
  [['said "no'], [1]],
  [['menu', 'lint'], [2]],
  [['npm run lint'], [2]],
  [['make', 'packed'], [4]],
  [['src/cart'], [2]],
  [['lunch', 'menu'], [1]],
  [['injected'], []],
  [['printed'], []],
  [['inside'], []],
  [['task_started'], []],
  [['--file', 'src/cart.ts'], [2]],
  [['--file', '/web/src'], [2]],
  [['--file', 'art.ts'], []],
  [['--file', 'never.ts'], []],
  [['--folder', '/web'], [2]],
  [['--folder', '/we'], []],
  [['--state', 'failed,killed'], [2]],
  [['--since', '1970-01-05'], [2]],
  [['--since', '7d'], []],
  [['--until', '1969-12-01'], []],
])('list %j', async (args, serials) => {
  const runs = await found(homeWithRuns(), ...args);
  expect(runs.map((run) => run.threadId).sort()).toEqual(serials.map(threadId));
});

test('a result has its prompt and its matching line, and a damaged file gets a notice', async () => {
  const env = { CODEX_HOME: homeWithRuns() };
  const damaged = writeRollout(env.CODEX_HOME, threadId(5), '\0\0garbage');
  expect(await runCli(['list', 'no way'], { env })).toEqual({
    code: 0,
    stdout: `Completed    /shop  Lunch  Fix the CAFÉ menu\n3s           just now · Суп. It said "no way".\nanswer       It said "no way".\n${threadId(1)}\n\n`,
    stderr: `codex-ink: ${damaged} is not a rollout, or is damaged.\n`,
  });
  expect(await runCli(['list', 'nowhere'], { env })).toMatchObject({ code: 1, stdout: '' });
  expect(await runCli(['list', '--since', '01/02/2027'], { env })).toMatchObject({ code: 2 });
});

test('there is no cap but --limit, and secrets are masked before a line is cut', async () => {
  const home = scratchHome();
  const prompt = `${'x'.repeat(385)} sk-${'Made0Up1'.repeat(4)} deploy`;
  for (let serial = 0; serial < 120; serial++) addRun(home, serial, openTurn(1, prompt));
  const runs = await found(home, 'deploy');
  expect(runs).toHaveLength(120);
  expect(JSON.stringify(runs)).not.toContain('Made0');
  expect(
    JSON.stringify(await found(home, 'deploy', '--limit', '1', '--keep-secrets')).split('Made0Up1Made0Up1 deploy'),
  ).toHaveLength(2);
});

test('a unique part of an id names a run', async () => {
  const env = { CODEX_HOME: homeWithRuns() };
  expect((await runCli(['show', '0004'], { env })).stdout).toContain('Packed away');
  expect(await runCli(['show', '0199a213'], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('4 threads have'),
  });
});

test("--last covers the repository's worktrees, and no other repository", async () => {
  const home = scratchHome();
  const script =
    'git init -q main && git init -q other && cd main && git -c user.name=a -c user.email=a@b.invalid commit -qm a --allow-empty && git worktree add -q ../tree';
  execFileSync('sh', ['-c', script], { cwd: home });
  for (const [serial, folder] of ['main', 'tree', 'other'].entries()) {
    const records = jsonl(meta(threadId(serial), { cwd: path.join(home, folder) }), ...openTurn(1, `In ${folder}`));
    writeRollout(home, threadId(serial), records, new Date(1000 * serial));
  }
  const { stdout } = await runCli(['show', '--last'], { cwd: path.join(home, 'main'), env: { CODEX_HOME: home } });
  expect(stdout).toContain('In tree');
});
