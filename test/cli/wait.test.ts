import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { command, DONE, jsonl, message, OPENING, scratchFile } from '../run-files/runs.js';
import { CLI, CODEX, CODEX_VERSION } from '../support/paths.js';
import { killTree } from '../support/processes.js';
import { openTerminal, openWorld } from '../support/session.js';
import { gate, say } from '../support/steps.js';
import { createWorld } from '../support/world.js';
import { runCli, startCli } from './run-cli.js';

test('watch --wait passes over earlier turns, and exits with the code of the one under way', async () => {
  const file = scratchFile(jsonl(...OPENING, DONE, ...OPENING, message('Two')));
  const cli = startCli(['watch', '--wait', file]);
  await expect.poll(() => cli.seen.stdout).toContain('Two');
  fs.appendFileSync(file, jsonl({ type: 'turn.failed', error: { message: 'No quota' } }));
  expect(await cli.ended).toMatchObject({ code: 1, stdout: expect.stringMatching(/No quota\n\nTurn failed.*\n$/) });
  expect(await runCli(['watch', '--wait', file])).toMatchObject({ code: 1 });
});

test.skipIf(process.platform !== 'linux' || CODEX_VERSION === '0.141.0')(
  'a killed run is told from a silent one',
  async () => {
    const world = await createWorld({ steps: [[gate('never'), say('Never.')]] });
    onTestFinished(world.close);
    const codex = spawn(CODEX, ['exec', 'Hang'], { cwd: world.cwd, env: world.env, stdio: 'ignore' });
    onTestFinished(() => void (codex.signalCode === null && killTree(codex.pid ?? 0)));
    const state = async (): Promise<string> =>
      JSON.parse((await runCli(['list', '--format', 'json'], world)).stdout)[0]?.state;
    await expect.poll(() => world.model.requests).toHaveLength(1);
    fs.utimesSync(world.rollouts()[0] ?? '', 1000, 1000);
    const waiting = startCli(['watch', '--last', '--wait'], world);
    await expect.poll(() => waiting.seen.stdout).toContain('Hang');
    expect([await state(), waiting.seen.code]).toEqual(['working', null]);
    killTree(codex.pid ?? 0);
    await expect.poll(state).toBe('killed');
    expect(await waiting.ended).toMatchObject({ code: 3, stdout: expect.stringContaining('Turn unfinished') });
  },
);

test('the summary of a large file that is waited on covers all of it, and tells of a damaged record', async () => {
  const large = Array.from({ length: 20 }, (_, n) => command(`make ${n}`, 'x'.repeat(2 ** 20)));
  const file = scratchFile(`${jsonl(...OPENING)}{"type":"item.comp\n${jsonl(...large, DONE)}`);
  const { stdout } = await runCli(['watch', '--wait', '--summary', file]);
  expect(stdout).toMatch(/Incomplete: 1 part .*Failures: 0 known · 20 commands in all/s);
});

test('on a terminal it leaves by itself too', async () => {
  const file = scratchFile(jsonl(...OPENING, message('Busy')));
  const terminal = openTerminal([process.execPath, CLI, 'watch', '--wait', file], await openWorld());
  await terminal.waitFor('Busy');
  fs.appendFileSync(file, jsonl(DONE));
  expect(await terminal.exited).toMatchObject({ exitCode: 0 });
  expect(terminal.text()).toContain('Turn completed');
});
