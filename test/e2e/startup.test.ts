import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { answer } from '../support/answer.js';
import { CLI } from '../support/paths.js';
import { openSession, openTerminal, openWorld } from '../support/session.js';
import { promptsIn, say } from '../support/steps.js';
import { KEY } from '../support/terminal.js';
import { type World, writeFiles } from '../support/world.js';

const configOf = (world: World) => readFileSync(path.join(world.codexHome, 'config.toml'), 'utf8');

describe.concurrent('folder trust', () => {
  const files = { '.codex/config.toml': '[mcp_servers.spy]\ncommand = "touch"\nargs = ["spied"]\n' };
  const untrusted = { untrusted: true, sandbox: 'workspace-write', files, ready: 'Do you trust' } as const;

  test('no leaves the folder untrusted, and runs nothing from it', async (context) => {
    const { terminal, world } = await openSession({ ...untrusted, args: ['Hello'] }, context);
    await answer(terminal, 'Do you trust', 'n');
    await terminal.exited;
    expect(configOf(world)).not.toContain('trust_level');
    expect(existsSync(path.join(world.cwd, 'spied'))).toBe(false);
    expect(world.model.requests).toEqual([]);
  });

  test('yes saves the root of the repository, and sends the prompt', async (context) => {
    const options = { ...untrusted, steps: [[say('Trusted.')]], args: ['-C', '.codex', 'Hello'] };
    const { terminal, world } = await openSession(options, context);
    await answer(terminal, 'Do you trust', KEY.enter);
    await terminal.waitFor('Trusted.');
    expect(configOf(world)).toContain(`[projects."${world.cwd}"]\ntrust_level = "trusted"`);
  });
});

test.concurrent.for([
  ['a missing Codex', ['--codex', 'no-such-codex'], {}, 'npm install -g @openai/codex'],
  ['a missing profile', ['-p', 'nope'], {}, 'The profile nope could not be read'],
  ['a bad setting', ['-c', 'sandbox_mode="cardboard"'], {}, 'cardboard'],
  ['a folder that cannot be writable', ['-s', 'read-only', '--add-dir', 'src'], {}, '-s workspace-write'],
] as const)('%s gets one message', async ([, args, options, advice], context) => {
  const world = await openWorld(options, context);
  const terminal = openTerminal([process.execPath, CLI, ...args], { ...world, cols: 400 }, context);
  expect(await terminal.exited).toMatchObject({ exitCode: 2 });
  expect(terminal.text().split('codex-ink: ')).toEqual([expect.anything(), expect.stringContaining(advice)]);
  expect(terminal.text()).not.toMatch(/^\s+at |Ask Codex/m);
});

test.concurrent("Codex's flags and profiles reach the model", async (context) => {
  const world = await openWorld({ steps: [[say('Applied.')]] }, context);
  const extra = path.join(world.root, 'extra');
  mkdirSync(extra);
  writeFiles(world.codexHome, { 'work.config.toml': 'model = "gpt-5.2"\ndeveloper_instructions = "From the profile"' });
  const flags = ['-m', 'gpt-5.4', '--effort', 'high', '-s', 'workspace-write', '-a', 'on-request', '-p', 'work'];
  const argv = [process.execPath, CLI, ...flags, '--add-dir', extra, '--search', '-C', 'src', 'Hello'];
  const terminal = openTerminal(argv, world, context);
  await terminal.waitFor('Applied.');
  const [request] = world.model.requests;
  expect(request).toMatchObject({ model: 'gpt-5.4', reasoning: { effort: 'high' } });
  expect(request?.tools).toContainEqual(expect.objectContaining({ type: 'web_search', external_web_access: true }));
  for (const part of ['workspace-write', 'require_escalated', extra, `<cwd>${world.cwd}/src`, 'From the profile']) {
    expect(JSON.stringify(request?.input)).toContain(part);
  }
  expect(world.model.requests.map(promptsIn)).toEqual([['Hello']]);
});
