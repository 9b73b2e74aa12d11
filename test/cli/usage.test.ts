import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../src/cli/commands.js';
import { runCommandLine } from '../../src/cli/program.js';
import { VERSION } from '../../src/version.js';
import { scratchFolder } from '../system/scratch.js';
import { fakeCodex, runCli } from './run-cli.js';

test.each([
  ['--nonsense', "unknown option '--nonsense'"],
  ['--local-provider ollama', '--local-provider needs --oss'],
  ['--yolo -s read-only', 'cannot be used together'],
  ['--ignore-user-config', '--ignore-user-config does not apply to a session'],
  ['resume --worktree', 'stays in its folder'],
  ['fork --last --worktree', "needs a thread's id"],
  ['-m gpt-5.5 sandbox --log-denials ls', 'Run `codex sandbox`'],
  ['exec review', 'codex exec review --json'],
  ['exec resume', "one thread's id or name, or --last"],
  ['exec fork --last hello', "one thread's id or name"],
  ['exec --timeout soon hello', 'Expected a time'],
  ['exec -o /no/such/folder/answer hello', '--output-last-message failed'],
  ['exec --save . hello', 'is a folder'],
  ['exec --save same -o ./same hello', 'the same file'],
  ['-s everything', 'Allowed choices are read-only, workspace-write, danger-full-access'],
  ['-C /no/such/folder', 'No such folder'],
  ['-i no-such.png', 'No such file'],
  ['-c novalue', 'Expected key=value'],
  ['-m --search', 'Expected a name'],
  ['login', 'Run `codex login`'],
  ['-m gpt-5.5 show run.jsonl', '--model does not apply to `show`'],
  ['--sandbox workspace-write ask hello', '--sandbox does not apply to `ask`'],
  ['ask -c sandbox_mode=danger-full-access hello', '-c does not apply to `ask`'],
  ['ask --dangerously-bypass-approvals-and-sandbox hello', 'does not apply to `ask`'],
  ['exec -a on-request hello', 'nobody can answer'],
  ['exec -s read-only --dangerously-bypass-approvals-and-sandbox hello', 'cannot be used together'],
  ['exec fix the tests', 'Put it in quotes'],
  ['show --last run.jsonl', 'not both'],
  ['show --output-lines -1 run.jsonl', 'Expected a whole number'],
  ['replay --speed 0 run.jsonl', 'Expected a number above 0'],
])('`%s` is refused', async (line, message) => {
  await expect(runCommandLine(line.split(' '))).rejects.toThrow(message);
});

test('a refusal is one inert line, and exit code 2', async () => {
  const { code, stdout, stderr } = await runCli(['show', 'no\x1b[2J\nsuch']);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr).toMatch(/^codex-ink: No such file.*: no such\n$/);
});

test('a crash leaves a stack that names our functions', async () => {
  const preload = path.join(scratchFolder(), 'break.cjs');
  writeFileSync(preload, "require('node:fs').fstatSync = () => { throw new TypeError('Broken'); };");
  const { code, stderr } = await runCli(['ask', 'hi'], { env: { NODE_OPTIONS: `--require "${preload}"` } });
  expect(code).toBe(1);
  expect(stderr).toMatch(/^codex-ink: Broken\n.* {4}at hasPipedInput \(.*at readTurn \(/s);
});

test.each(['exec', 'ask'])('%s says what to do about a missing Codex', async (name) => {
  const outcome = await runCli([name, '--codex', 'no-such-codex', 'hello']);
  expect(outcome).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(/not found.*npm install -g.*\n$/) });
});

test('every command has help with examples', async () => {
  for (const { name } of COMMANDS) {
    const { code, stdout } = await runCli([name, '--help']);
    expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining(`Examples:\n  codex-ink ${name}`) });
  }
});

test('--version names the Codex that it found, or says that there is none', async () => {
  const found = await runCli(['--version', '--codex', fakeCodex('echo codex-cli 9.9.9')]);
  expect(found).toMatchObject({ code: 0, stdout: `codex-ink ${VERSION}\ncodex-cli 9.9.9\n` });
  const missing = await runCli(['--version', '--codex', 'no-such-codex']);
  expect(missing).toMatchObject({ code: 0, stdout: expect.stringContaining('Codex was not found') });
});
