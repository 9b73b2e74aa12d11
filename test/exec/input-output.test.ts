import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { fakeCodex, printing, runCli, startCli } from '../cli/run-cli.js';
import { DONE, jsonl, message, OPENING } from '../run-files/runs.js';
import { CLI, CODEX_VERSION } from '../support/paths.js';
import { openWorld } from '../support/session.js';
import { promptsIn, run, say } from '../support/steps.js';
import type { World } from '../support/world.js';
import { scratchFolder } from '../system/scratch.js';

const ANSWERING = printing(jsonl(...OPENING, message(' The answer\n'), DONE));

/** `"$@"` is the command line under test. */
function shell({ cwd, env }: World, line: string) {
  return execa('sh', ['-c', line, 'sh', process.execPath, CLI], { cwd, env, extendEnv: false, reject: false });
}

function lastPrompt({ model }: World): string | undefined {
  return model.requests.slice(-1).flatMap(promptsIn).at(-1);
}

describe.each(['exec', 'ask'])('%s', (name) => {
  test('appends a slow pipe, says what it waits for, and does so in a resumed thread too', async () => {
    const world = await openWorld({ steps: () => [say('Seen.')] });
    const slow = 'echo one; until grep -qs Waiting ../said; do sleep 0.05; done; echo two';
    await shell(world, `(${slow}) | "$@" ${name} "review this" 2> ../said`);
    expect(lastPrompt(world)).toBe('review this\n\n<stdin>\none\ntwo\n</stdin>');
    writeFileSync(path.join(world.root, 'utf16'), '\ufeffcafé\n', 'utf16le');
    await shell(world, `"$@" ${name} --last again < ../utf16`);
    expect(lastPrompt(world)).toBe('again\n\n<stdin>\ncafé\n</stdin>');
  });

  test('stops waiting for input at --timeout, and refuses input without an end', async () => {
    const waiting = await startCli([name, '--timeout', '0.1', '-']).ended;
    expect(waiting).toMatchObject({ code: 124, stderr: expect.stringContaining('--timeout') });
    const flooded = await shell(await openWorld(), `yes | "$@" ${name} hi`);
    expect(flooded).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('over 16 MB') });
  });
});

test('what a Node parent writes at once is appended, and what it writes late is reported', async () => {
  const early = await runCli(['ask', '--codex', fakeCodex('cat'), 'hi'], { input: 'early' });
  expect(early.stdout).toBe('hi\n\n<stdin>\nearly\n</stdin>\n');
  const late = startCli(['ask', '--codex', fakeCodex('echo Thinking; exec sleep 600'), 'hi']);
  await expect.poll(() => late.seen.stderr).toContain('producing');
  late.stdin.write('late');
  await expect.poll(() => late.seen.stderr).toContain('Codex did not get it');
});

test('-o writes the exact answer, and fails the run when it cannot', async () => {
  const cwd = scratchFolder();
  const args = ['exec', '--codex', fakeCodex(ANSWERING), 'hi', '-o'];
  expect(await runCli([...args, 'answer'], { cwd })).toMatchObject({ code: 0 });
  expect(readFileSync(path.join(cwd, 'answer'), 'utf8')).toBe(' The answer\n');
  if (process.platform !== 'linux') return;
  expect(await runCli([...args, '/dev/full'])).toMatchObject({ code: 1, stderr: expect.stringContaining('no space') });
});

test('--save and -o leave their files alone when nothing ran', async () => {
  const cwd = scratchFolder();
  for (const name of ['saved', 'answer']) writeFileSync(path.join(cwd, name), 'precious');
  for (const codex of ['no-such-codex', fakeCodex('echo Not trusted >&2; exit 1')]) {
    expect((await runCli(['exec', '--codex', codex, '--save', 'saved', '-o', 'answer', 'hi'], { cwd })).code).not.toBe(
      0,
    );
  }
  for (const name of ['saved', 'answer']) expect(readFileSync(path.join(cwd, name), 'utf8')).toBe('precious');
});

test('--color decides over the kind of output', async () => {
  const args = ['exec', '--codex', fakeCodex(ANSWERING), 'hi', '--color'];
  expect((await runCli([...args, 'always'])).stdout).toContain('\x1b[');
  expect((await runCli([...args, 'never'], { env: { FORCE_COLOR: '1' } })).stdout).not.toContain('\x1b[');
});

test.skipIf(CODEX_VERSION === '0.141.0')('--worktree, --yolo, --approve-for-me and fork reach real Codex', async () => {
  const steps = [[run('touch made; pwd')], [say('Made.')], [say('Forked.')]];
  const world = await openWorld({ steps, sandbox: 'read-only' });
  const first = await runCli(['e', '--worktree', '--yolo', '--save', '../run.jsonl', 'make'], world);
  expect(first.stdout).toMatch(/Ran touch made; pwd\s+└ \S*worktrees/);
  const id = /"thread_id":"(.+?)"/.exec(readFileSync(path.join(world.root, 'run.jsonl'), 'utf8'))?.[1] ?? '';
  expect((await runCli(['exec', '--approve-for-me', 'fork', id, 'more'], world)).stdout).toContain('Forked.');
  expect(world.model.requests.slice(-1).flatMap(promptsIn)).toEqual(['make', 'more']);
  expect(readFileSync(world.rollouts().at(-1) ?? '', 'utf8')).toContain('auto_review');
});
