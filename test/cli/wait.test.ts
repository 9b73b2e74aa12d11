import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { DONE, jsonl, message, OPENING, scratchFile } from '../run-files/runs.js';
import { CODEX, CODEX_VERSION } from '../support/paths.js';
import { killTree } from '../support/processes.js';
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
