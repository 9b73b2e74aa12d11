import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { command, DONE, jsonl, message, OPENING, scratchHome, THREAD } from '../run-files/runs.js';
import { processTree, stillRunning } from '../support/processes.js';
import { openWorld } from '../support/session.js';
import { patch, promptsIn, run, say } from '../support/steps.js';
import { fakeCodex, printing, runCli, startCli } from './run-cli.js';

test('a real run shows its prompt and diff, is saved, found again and resumed', async () => {
  const edit = patch('*** Update File: notes.txt\n@@\n-one\n+uno');
  const world = await openWorld({ steps: [[edit], [run('echo hi')], [say('Edited.')], [say('Again.')]] });
  const first = await runCli(['exec', '--effort', 'high', '--save', '../run.jsonl'], {
    ...world,
    input: '--translate',
  });
  expect(first).toMatchObject({ code: 0, stderr: '' });
  expect(first.stdout).toMatch(/› --translate.*Edited notes\.txt \(\+1 -1\).*\+uno.*Ran echo hi.*Turn completed/s);
  expect(world.model.requests[0]?.reasoning?.effort).toBe('high');

  const second = await runCli(['exec', 'resume', '--last', 'review'], world);
  expect(second.stdout).toContain('Again.');
  expect(world.model.requests.slice(-1).flatMap(promptsIn)).toEqual(['--translate', 'review']);

  const saved = await runCli(['show', '../run.jsonl'], world);
  expect(saved.stdout).toMatch(/Edited notes\.txt \(\+1 -1\).*\+uno/s);
  expect((await runCli(['show', '--last'], world)).stdout).toMatch(/--translate.*\+uno.*review.*Again\./s);
});

test.each(['SIGTERM', 'SIGHUP'])('%s leaves nothing of a real run behind', async (signal) => {
  const world = await openWorld({ steps: [[run('sleep 601 & sleep 602 | cat')]] });
  const cli = startCli(['exec', 'wait'], world);
  await expect.poll(() => processTree(cli.pid).map((each) => each.command)).toContain('sleep 602');
  const tree = processTree(cli.pid);
  process.kill(cli.pid, signal);
  expect(await cli.ended).toMatchObject({ code: 130, stdout: expect.stringMatching(/Turn interrupted.*\n$/) });
  await expect.poll(() => stillRunning(tree)).toEqual([]);
});

test('a closed pipe ends even a Codex that ignores the interrupt', async () => {
  const ticks = `while :; do printf '{"type":"item.completed","item":{"type":"agent_message","text":"Tick"}}\\n'; sleep 0.05; done`;
  const cli = startCli(['exec', '--codex', fakeCodex(`trap '' INT PIPE\nsleep 603 &\n${ticks}`), 'hi']);
  await expect.poll(() => cli.seen.stdout).toContain('Tick');
  const tree = processTree(cli.pid);
  cli.stdout.destroy();
  expect(await cli.ended).toMatchObject({ code: 130, stderr: '' });
  await expect.poll(() => stillRunning(tree)).toEqual([]);
});

test("flags reach Codex in the form that it obeys, and --save keeps the stream's every byte", async () => {
  const folder = scratchHome();
  const stream = `not json\r\n${jsonl(...OPENING, message('Café'), DONE)}`;
  const codex = fakeCodex(`echo "$*" > ${folder}/args\n${printing(stream)}`);
  const flags = `-c a=1 exec -c b=2 --enable c -a never --search -s read-only -p work --add-dir ${folder} -m m`;
  await runCli([...flags.split(' '), '--codex', codex, '--resume', THREAD, '--save', 'saved', 'hi'], { cwd: folder });
  const read = (name: string): string => fs.readFileSync(path.join(folder, name), 'utf8');
  expect(read('saved')).toBe(stream);
  expect(read('args')).toBe(
    'exec -c a=1 -c b=2 --enable c -c approval_policy="never" -c web_search="live" --sandbox read-only ' +
      `--profile work --add-dir ${folder} --json -m m resume ${THREAD} -- hi\n`,
  );
});

test('a Codex that refuses to start, or dies, is quoted', async () => {
  const refused = await runCli(['exec', '--codex', fakeCodex('echo Not a trusted directory >&2; exit 1'), 'hi']);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('Not a trusted directory') });
  const dying = fakeCodex(`${printing(jsonl(...OPENING, command('make')))}echo panicked >&2; kill -9 $$`);
  const { code, stdout } = await runCli(['exec', '--codex', dying, 'hi']);
  expect({ code, stdout }).toEqual({ code: 3, stdout: expect.stringMatching(/SIGKILL: panicked.*Unfinished make/s) });
});

test('an unknown thread name is refused, as Codex would start a new thread', async () => {
  const outcome = await runCli(['exec', '--resume', 'typo', '--codex', fakeCodex('exit 0'), 'hi']);
  expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining('has the id or name typo') });
});
