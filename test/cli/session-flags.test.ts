import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '../support/paths.js';
import { openSession, openTerminal, openWorld } from '../support/session.js';
import { run, say } from '../support/steps.js';

test("--worktree works in a checkout of its own, and runs none of the repository's filters", async () => {
  const { terminal, world } = await openSession({
    args: ['--worktree', '-C', 'src', '--yolo'],
    sandbox: 'read-only',
    prepare: `echo '* filter=own' > .git/info/attributes; git config filter.own.smudge 'touch ~/filtered; cat'`,
    steps: [[run('touch made && ls')], [say('Finished.')]],
    prompt: 'Go',
  });
  await terminal.waitFor(/Ran touch made.*made.*math\.ts.*Finished\./s);
  expect(JSON.stringify(world.model.requests[0])).toMatch(/\.codex\/worktrees\/\w+\/demo\/src/);
  expect([path.join(world.cwd, 'src/made'), path.join(world.root, 'filtered')].filter(existsSync)).toEqual([]);
});

test("--oss talks to the configured local provider, with Codex's model for it", async () => {
  const world = await openWorld({ steps: [[say('Local.')]], settings: 'oss_provider = "ollama"' });
  const env = { ...world.env, CODEX_OSS_BASE_URL: `${world.model.url}/v1` };
  const terminal = openTerminal([process.execPath, CLI, '--oss', 'Hi'], { ...world, env });
  await terminal.waitFor('Local.');
  expect(world.model.requests[0]).toMatchObject({ model: 'gpt-oss:20b' });
});

test('--strict-config refuses a setting that Codex does not know', async () => {
  const world = await openWorld({ settings: 'no_such_setting = 1' });
  const terminal = openTerminal([process.execPath, CLI, '--strict-config'], world);
  await terminal.waitFor('no_such_setting');
  expect((await terminal.exited).exitCode).not.toBe(0);
});
