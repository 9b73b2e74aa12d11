import fs from 'node:fs';
import path from 'node:path';
import { test } from 'vitest';
import { openSession } from '../support/session.js';
import { run, say } from '../support/steps.js';
import { KEY } from '../support/terminal.js';
import { idleAfter, walk } from '../support/walk.js';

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
  context.expect(terminal.text()).toMatch(/⚠ Skipping 1 hook .*\/hooks/);
});

test.concurrent('a command that a hook blocks is not shown as run', async (context) => {
  const { terminal, world } = await openSession({ ...GUARDED, args: ['--dangerously-bypass-hook-trust'] }, context);
  await terminal.waitFor(/PreToolUse hook \(blocked\)\n {2}feedback: no new files.*Finished\./s);
  context.expect(terminal.text()).not.toContain('Ran touch');
  context.expect(fs.existsSync(path.join(world.cwd, 'made.txt'))).toBe(false);
});

test.concurrent('/hooks shows the exact command, and a hook runs only while it is trusted and on', async (context) => {
  const config =
    '[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "echo ran >> log # \\u202e\\u001b[2J\\ntrue"';
  const steps = ['One.', 'Two.', 'Three.', 'Four.'].map((text) => [say(text)]);
  const { terminal, world } = await openSession({ config, steps, ready: 'Use /hooks', rows: 50 }, context);
  const runsAfter = async (answer: string) => {
    await walk(terminal, [[KEY.esc, 'Ask Codex']]);
    terminal.submit('Go');
    await terminal.waitFor(idleAfter(answer));
    return fs.readFileSync(path.join(world.cwd, 'log'), 'utf8').split('ran').length - 1;
  };
  await walk(terminal, [
    ['/hooks', '› Stop (needs review)'],
    [KEY.enter, /\$ echo ran >> log # ⟨U\+202E⟩⟨U\+001B⟩\[2J\n +│ true.*config\.toml.*› 1\. Go back/s],
    ['2', 'This choice will be remembered.'],
    [KEY.enter, '› Stop (trusted)'],
  ]);
  context.expect(await runsAfter('One.')).toBe(1);
  await walk(terminal, [
    ['/hooks', '› Stop (trusted)'],
    [KEY.enter, '2. Switch it off'],
    ['2', '› Stop (off)'],
  ]);
  context.expect(await runsAfter('Two.')).toBe(1);
  await walk(terminal, [
    ['/hooks', '› Stop (off)'],
    [KEY.enter, '2. Switch it on'],
    ['2', '› Stop (trusted)'],
  ]);
  context.expect(await runsAfter('Three.')).toBe(2);
  const file = path.join(world.codexHome, 'config.toml');
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('echo ran', 'echo edited'));
  await walk(terminal, [['/hooks', /Stop \(changed, needs review\) +echo edited/]]);
});

test.concurrent('the hooks of a folder that /cd goes to are named as skipped', async (context) => {
  const files = { 'sub/.codex/config.toml': GUARDED.config };
  const { terminal } = await openSession({ files }, context);
  await walk(terminal, [
    ['/hooks', 'No hooks are configured'],
    ['/cd sub', 'Skipping 1 hook'],
  ]);
});
