import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { type TestContext, test } from 'vitest';
import { answer } from '../support/answer.js';
import { CLI, CODEX } from '../support/paths.js';
import { openSession, openTerminal, openWorld } from '../support/session.js';
import { type ModelRequest, promptsIn, run, type Step, say } from '../support/steps.js';
import { KEY, type Terminal } from '../support/terminal.js';
import type { World } from '../support/world.js';

/** Runs one command for the prompt `first`, and answers every prompt by name. */
function echo(request: ModelRequest): Step {
  const prompt = promptsIn(request).at(-1);
  return prompt === 'first' && !JSON.stringify(request.input).includes('seq 7 8')
    ? [run('seq 7 8')]
    : [say(`Heard ${prompt}.`)];
}

async function converse(terminal: Terminal, prompt: string): Promise<void> {
  terminal.submit(prompt);
  await terminal.waitFor((visible) => visible.includes(`Heard ${prompt}.`) && !visible.includes('esc to interrupt'));
}

async function codexExec({ cwd, env }: World, args: readonly string[]): Promise<void> {
  await execa(CODEX, ['exec', ...args], { cwd, env, extendEnv: false, input: '' });
}

function reopen(world: World, args: readonly string[], context: TestContext): Terminal {
  return openTerminal([process.execPath, CLI, ...args], { ...world, rows: 60 }, context);
}

function lastPrompts({ model }: World): string[] | undefined {
  return model.requests.map(promptsIn).at(-1);
}

test.concurrent("an exec run comes back with its commands, and not with the configuration's full access", async (context) => {
  const { expect } = context;
  const world = await openWorld({ steps: echo }, context);
  await codexExec(world, ['-s', 'read-only', 'first']);

  const resumed = reopen(world, ['resume', '--last'], context);
  await resumed.waitFor(/› first[\s\S]*seq 7 8[\s\S]*Heard first\.\s+› Ask/);
  resumed.submit('/status');
  await resumed.waitFor(/Permissions: +Read Only/);
  resumed.submit('/rename Old work');
  await resumed.waitFor('Session renamed to Old work');

  const forked = reopen(world, ['fork'], context);
  await forked.waitFor(/Fork a previous session[\s\S]*Old work/);
  forked.paste('heard FIRST');
  await forked.waitFor(/1 thread\n.*Old work.*Heard first/s);
  forked.press(KEY.enter);
  await forked.waitFor(/Heard first\.[\s\S]*Thread forked from Old work/);
  await converse(forked, 'second');
  expect(lastPrompts(world)).toEqual(['first', 'second']);
  expect(JSON.stringify(world.model.requests.at(-1)?.input)).not.toContain('`sandbox_mode` is `danger-full-access`');

  const widened = reopen(world, ['fork', '--last', '-s', 'danger-full-access'], context);
  await widened.waitFor(/YOLO mode[\s\S]*Heard first\.[\s\S]*Heard second\./);

  const missing = reopen(world, ['resume', 'no such name'], context);
  expect((await missing.exited).exitCode).toBe(2);
  await missing.waitFor('No saved thread has the id or name no such name.');
});

test.concurrent('a resumed thread gains no network or folder that the configuration has added', async (context) => {
  const config = '[sandbox_workspace_write]\nnetwork_access = true\nwritable_roots = ["/var/tmp"]';
  const world = await openWorld({ steps: echo, sandbox: 'workspace-write', config }, context);
  await codexExec(world, ['-c', 'sandbox_workspace_write={network_access=false,writable_roots=[]}', 'one']);
  const resumed = reopen(world, ['resume', '--last', 'two'], context);
  await resumed.waitFor('Heard two.');
  const records = readFileSync(world.rollouts()[0] ?? '', 'utf8').split('\n');
  const turns = records.filter((line) => line.includes('"turn_context"')).map((line) => JSON.parse(line).payload);
  context.expect(turns).toHaveLength(2);
  context.expect(turns[1].sandbox_policy).toEqual(turns[0].sandbox_policy);
});

test.concurrent('Esc Esc rewinds only on Enter, and what was rewound stays gone', async (context) => {
  const { expect } = context;
  const { terminal, world } = await openSession({ steps: echo, rows: 60 }, context);
  const openPicker = async (): Promise<void> => {
    terminal.press(KEY.esc);
    await terminal.waitFor('esc again');
    terminal.press(KEY.esc);
    await terminal.waitFor('leave the conversation');
  };
  for (const prompt of ['first', 'second']) await converse(terminal, prompt);

  await openPicker();
  await converse(terminal, 'third');
  expect(lastPrompts(world)).toEqual(['first', 'second', 'third']);

  await openPicker();
  terminal.press(KEY.up + KEY.enter);
  await terminal.waitFor(/Files were not restored\.\s+› second/);
  terminal.press(KEY.ctrl('u'));
  await converse(terminal, 'instead');
  expect(lastPrompts(world)).toEqual(['first', 'instead']);

  terminal.submit('/new');
  terminal.submit('/resume');
  await terminal.waitFor(/Resume a previous session[\s\S]*› just now/);
  terminal.press(KEY.enter);
  await terminal.waitFor(/resume \S+[\s\S]*Heard first\.\s+(─+\s+)?› instead/);
  terminal.submit('/fork');
  await terminal.waitFor('Thread forked from');
  await converse(terminal, 'fourth');
  expect(lastPrompts(world)).toEqual(['first', 'instead', 'fourth']);
});

test.concurrent("a thread's end shows while it is still being opened, and is then printed once", async (context) => {
  const world = await openWorld({ steps: echo, untrusted: true, sandbox: 'read-only' }, context);
  await codexExec(world, ['first']);
  const resumed = reopen(world, ['resume', '--last'], context);
  await resumed.waitFor(/Heard first\..*Do you trust/s);
  await answer(resumed, 'Do you trust', KEY.enter);
  await resumed.waitFor(/>_ codex-ink.*› first.*Heard first\..*context left/s);
  context.expect(resumed.text().match(/Heard first/g)).toHaveLength(1);
});
