import fs from 'node:fs';
import path from 'node:path';
import { test } from 'vitest';
import { openSession } from '../support/session.js';
import { run, say } from '../support/steps.js';

const GUARDED = {
  prompt: 'Make the file',
  steps: [[run('touch made.txt')], [say('Finished.')]],
  config: `[[hooks.PreToolUse]]
[[hooks.PreToolUse.hooks]]
type = "command"
command = "echo no new files >&2; exit 2"`,
};

test.concurrent('hooks that await review are named at start-up, and do not run', async (context) => {
  const { terminal } = await openSession(GUARDED, context);
  await terminal.waitFor(/Ran touch made.txt.*Finished\./s);
  context.expect(terminal.text()).toMatch(/⚠ .*hook.*review/s);
});

test.concurrent('a command that a hook blocks is not shown as run', async (context) => {
  const { terminal, world } = await openSession({ ...GUARDED, args: ['--dangerously-bypass-hook-trust'] }, context);
  await terminal.waitFor(/PreToolUse hook \(blocked\)\n {2}feedback: no new files.*Finished\./s);
  context.expect(terminal.text()).not.toContain('Ran touch');
  context.expect(fs.existsSync(path.join(world.cwd, 'made.txt'))).toBe(false);
});
