import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import {
  command,
  DONE,
  endTurn,
  jsonl,
  logged,
  message,
  meta,
  OPENING,
  openTurn,
  scratchHome,
  threadId,
  writeRollout,
} from '../run-files/runs.js';
import { CODEX_VERSION } from '../support/paths.js';
import { byThread, call, patch, run, say, waitForAgents } from '../support/steps.js';
import { createWorld } from '../support/world.js';
import { runCli } from './run-cli.js';

const JSON_SUMMARY = ['--summary', '--format', 'json'];

test.skipIf(CODEX_VERSION === '0.141.0')(
  'agents at any depth count once, though each inherits the history above it',
  async () => {
    const fork = (name: string, message: string) =>
      call('spawn_agent', { task_name: name, message, fork_turns: 'all' }, { namespace: 'collaboration' });
    const world = await createWorld({
      steps: byThread({
        'job-root': [[run('exit 2')], [fork('scout', 'job-child')], [waitForAgents()], [say('Finished.')]],
        'job-child': [
          [patch('*** Add File: child.txt\n+x')],
          [fork('deep', 'job-grand')],
          [waitForAgents()],
          [say('Done.')],
        ],
        'job-grand': [[run('exit 5')], [say('Done.')]],
      }),
    });
    onTestFinished(world.close);
    const live = JSON.parse((await runCli(['exec', ...JSON_SUMMARY, 'job-root'], world)).stdout);
    const shown = JSON.parse((await runCli(['show', '--last', ...JSON_SUMMARY], world)).stdout);
    for (const summary of [live, shown]) {
      expect(summary).toMatchObject({
        prompt: 'job-root',
        branch: 'main',
        usage: { input: 1200 * world.model.requests.length },
        failures: [{ label: 'exit 2' }, { label: 'exit 5', agent: 'scout/deep' }],
        files: [{ path: `${world.cwd}/child.txt`, agents: ['scout'] }],
        answer: 'Finished.',
      });
    }
    fs.rmSync(world.rollouts().find((file) => file.includes(shown.agents[1].threadId)) ?? '');
    const { stdout } = await runCli(['show', '--last'], world);
    expect(stdout).toMatch(/Finished\..*Sub-agent scout\n.*child\.txt.*Sub-agent scout\/deep: its rollout is missing/s);
    expect(stdout.split('Ran exit 2')).toHaveLength(2);
  },
);

test("the turns and tokens that an older Codex copies into an agent's rollout are left out", async () => {
  const home = scratchHome();
  const [parent, child] = [threadId(1), '0199a214-0000-7000-8000-000000000002'];
  const turn = (id: string, tokens: number, ...records: object[]): object[] => [
    logged(1, { type: 'task_started', turn_id: id }),
    ...records,
    logged(2, { type: 'token_count', info: { total_token_usage: { input_tokens: tokens, output_tokens: 0 } } }),
  ];
  const item = (body: object): object => logged(1, { type: 'item_completed', item: body });
  const failure = (id: string): object =>
    item({ type: 'CommandExecution', id, command: [id], status: 'failed', exit_code: 1 });
  const spawn = item({
    type: 'SubAgentActivity',
    id: 's',
    kind: 'started',
    agent_thread_id: child,
    agent_path: '/root/scout',
  });
  const shared = turn(threadId(9), 100, failure('first'), spawn);
  writeRollout(home, parent, jsonl(meta(parent), ...shared));
  const own = turn('0199a214-0001-7000-8000-000000000003', 130, failure('second'));
  writeRollout(home, child, jsonl(meta(child, { parent_thread_id: parent }), meta(parent), ...shared, ...own));
  const { stdout } = await runCli(['show', parent, ...JSON_SUMMARY], { env: { CODEX_HOME: home } });
  expect(JSON.parse(stdout)).toMatchObject({
    usage: { input: 130 },
    failures: [{ label: 'first' }, { label: 'second', agent: 'scout' }],
  });
});

test('runs that were appended to one file all count', async () => {
  const other = [{ type: 'thread.started', thread_id: threadId(2) }, { type: 'turn.started' }];
  const resumed = { ...DONE, usage: { input_tokens: 20, output_tokens: 10 } };
  const failure = { type: 'turn.failed', error: { message: 'No quota' } };
  const input = jsonl(...OPENING, message('Old'), DONE, ...other, failure, ...other, DONE, ...OPENING, resumed);
  const summary = JSON.parse((await runCli(['show', ...JSON_SUMMARY], { input })).stdout);
  expect(summary).toMatchObject({
    outcome: 'completed',
    turns: { completed: 3, failed: 1 },
    usage: { input: 29, output: 15 },
    failures: [{ label: 'turn: No quota' }],
  });
  expect(summary.answer).toBeUndefined();
});

test("a stream's summary takes its own turn's prompt from the rollout", async () => {
  const env = { CODEX_HOME: scratchHome() };
  const tokens = (count: number): object =>
    logged(9, { type: 'token_count', info: { total_token_usage: { input_tokens: count, output_tokens: 5 } } });
  const turns = [
    ...openTurn(1, 'First'),
    tokens(4),
    ...endTurn(1, 'a'),
    ...openTurn(9, 'Second'),
    tokens(9),
    ...endTurn(9, 'b'),
  ];
  writeRollout(env.CODEX_HOME, threadId(1), jsonl(meta(threadId(1)), ...turns));
  const input = jsonl({ type: 'thread.started', thread_id: threadId(1) }, { type: 'turn.started' }, DONE);
  expect((await runCli(['show', '--summary'], { env, input })).stdout).toMatch(/^› Second\n {2}└ \/shop · 3s in all\n/);
});

test('JSON is one document that holds nothing active, even under GitHub Actions', async () => {
  const output = '##[error]x\n::error::y\u009b2J\npassword=hunter2\n';
  const input = jsonl(...OPENING, command('make', output), command('cat a', 'b'), DONE);
  const { stdout } = await runCli(['show', '--format', 'json'], { input, env: { GITHUB_ACTIONS: 'true' } });
  expect(stdout).not.toMatch(/##\[|^::|\u009b|hunter2/m);
  expect(JSON.parse(stdout).summary).toMatchObject({ outcome: 'completed', commands: 2 });
  const kept = await runCli(['show', '--format', 'json', '--keep-secrets'], { input });
  expect(JSON.parse(kept.stdout).cells).toMatchObject([
    { kind: 'command', command: 'make', output, failed: false },
    { command: 'cat a' },
  ]);
});

test("Markdown stays under GitHub's limit, keeps its end, and says what it cut", async () => {
  const steps = Array.from({ length: 1500 }, (_, n) => message(`${n} ${'é'.repeat(500)}`));
  const input = jsonl(...OPENING, ...steps, message(`The answer ${'long '.repeat(300_000)}`), DONE);
  const { stdout } = await runCli(['show', '--format', 'markdown'], { input });
  expect(Buffer.byteLength(stdout)).toBeLessThan(2 ** 20);
  expect(stdout).toMatch(/^0 é.*Cut here.* \d+ blocks.*\n1499 é.*The answer.*characters cut.*Turn completed/s);
  const uncut = await runCli(['show', '--format', 'markdown', '--uncut'], { input });
  expect(uncut.stdout.length).toBeGreaterThan(2 ** 21);
});
