import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import {
  command,
  endTurn,
  jsonl,
  logged,
  message,
  meta,
  OPENING,
  openTurn,
  scratchFile,
  THREAD,
} from '../run-files/runs.js';
import { CLI, CODEX } from '../support/paths.js';
import { killTree, processTree, stillRunning } from '../support/processes.js';
import { openTerminal, openWorld } from '../support/session.js';
import { patch, run, say } from '../support/steps.js';
import { KEY } from '../support/terminal.js';
import { scratchFolder } from '../system/scratch.js';
import { fakeCodex } from './run-cli.js';

const INK = [process.execPath, CLI];

test('a real run is watched through a pipe, with keys from the terminal', async () => {
  const steps = [[patch('*** Add File: new.txt\n+fresh')], [run('sleep 1; echo woke')], [say('Rested.')]];
  const world = await openWorld({ steps, gatedSleep: true });
  const terminal = openTerminal(['sh', '-c', 'codex exec --json nap 2>&1 | "$@"', 'sh', ...INK], world);
  await terminal.waitFor(/Running sleep 1.*Working \(\d+s\)/s);
  expect(terminal.text()).toMatch(/Added new\.txt \(\+1 -0\)\n.*\+fresh/);
  expect(terminal.text()).not.toContain('interrupt');
  terminal.press(KEY.ctrl('t'));
  await terminal.waitFor('$ sleep 1');
  world.wake(1);
  await terminal.waitFor('Rested.');
  terminal.press('q');
  expect(await terminal.exited).toMatchObject({ exitCode: 0 });
  expect(terminal.text()).toMatch(/Ran sleep 1.*woke.*Rested\..*Turn completed/s);
});

test('a real run appears in the list, and is watched through its rollout', async () => {
  const world = await openWorld({ steps: [[run('sleep 1; echo woke')], [say('Rested.')]], gatedSleep: true });
  const terminal = openTerminal([...INK, 'watch'], world);
  await terminal.waitFor('No runs yet');
  const codex = spawn(CODEX, ['exec', 'Take a nap'], { cwd: world.cwd, env: world.env, stdio: 'ignore' });
  const ended = once(codex, 'exit');
  onTestFinished(() => void (codex.exitCode === null && codex.pid && killTree(codex.pid)));
  await terminal.waitFor(/› Working +~\/demo \(main\) +Take a nap\n +\d+s +Running sleep 1/);
  terminal.press(KEY.enter);
  await terminal.waitFor(/› Take a nap.*• Running sleep 1/s);
  world.wake(1);
  await terminal.waitFor(/Ran sleep 1.*Rested\..*Turn completed/s);
  terminal.press('q');
  await terminal.waitFor(/› Completed .*Take a nap/);
  terminal.press(KEY.esc);
  expect(await terminal.exited).toMatchObject({ exitCode: 0 });
  await ended;
});

test('Esc interrupts exec, and leaves no process behind', async () => {
  const world = await openWorld({ steps: [[run('sleep 600')]] });
  const terminal = openTerminal([...INK, 'exec', 'Wait'], world);
  await terminal.waitFor(/› Wait.*Running sleep 600.*esc to interrupt/s);
  await expect.poll(() => processTree(terminal.pid).map(({ command }) => command)).toContain('sleep 600');
  const tree = processTree(terminal.pid);
  terminal.press(KEY.esc);
  expect(await terminal.exited).toMatchObject({ exitCode: 130 });
  expect(terminal.text()).toMatch(/Interrupted sleep 600.*Conversation interrupted/s);
  await expect.poll(() => stillRunning(tree)).toEqual([]);
});

test('a replay answers to its keys', async () => {
  const turns = [10, 20].flatMap((at) => [...openTurn(at, `Prompt ${at}`), ...endTurn(at, `Answer ${at}`)]);
  const file = scratchFile(jsonl(meta(THREAD), ...turns));
  const terminal = openTerminal([...INK, 'replay', file, '--speed', '0.001'], { cwd: '.', env: { TERM: 'xterm' } });
  await terminal.waitFor('Prompt 10');
  terminal.press('.');
  await terminal.waitFor(/Running make.*Paused/s);
  terminal.press('n');
  await terminal.waitFor('Answer 10');
  expect(terminal.text()).not.toContain('Answer 20');
  for (const key of ' ++++++++++++++++++') terminal.press(key);
  expect(await terminal.exited).toMatchObject({ exitCode: 0 });
  expect(terminal.text()).toContain('Answer 20');
});

test('a named pipe that has gone silent can be left', async () => {
  const file = scratchFile(jsonl(...OPENING, message('Hello')));
  const script = `exec "$@" watch <(cat ${file}; exec sleep 600)`;
  const terminal = openTerminal(['bash', '-c', script, 'bash', ...INK], {
    cwd: '.',
    env: { TERM: 'xterm', PATH: '/usr/bin:/bin' },
  });
  await terminal.waitFor('Hello');
  terminal.press('q');
  expect(await terminal.exited).toMatchObject({ exitCode: 3 });
});

test('a viewer names its run, outlives a broken config, and claims no end when it is left', async () => {
  const context = logged(0, { model: 'gpt-x', effort: 'high' }, 'turn_context');
  const file = scratchFile(jsonl(meta(THREAD), context, ...openTurn(1, 'Build it')));
  const env = { TERM: 'xterm', CODEX_HOME: scratchFolder({ 'config.toml': '[tui' }) };
  const terminal = openTerminal([...INK, 'watch', file], { cwd: '.', env });
  await terminal.waitFor(/default keys.*Running make.*No activity for.*gpt-x high · \/shop/s);
  terminal.press('q');
  expect(await terminal.exited).toMatchObject({ exitCode: 3 });
  expect(terminal.text()).toMatch(/Running make\n\nStopped watching during the turn$/);
});

test('exec on a Codex that will not start claims no interrupt', async () => {
  const codex = fakeCodex('echo No such profile >&2; exit 1');
  const terminal = openTerminal([...INK, 'exec', '--codex', codex, 'Hi'], { cwd: '.', env: { TERM: 'xterm' } });
  expect(await terminal.exited).toMatchObject({ exitCode: 1 });
  expect(terminal.text()).toMatch(/^(?!.*interrupted).*No such profile$/s);
});

test('a stream that was read as a backlog shows no clock, but does tell of silence', async () => {
  const file = scratchFile(jsonl(...OPENING, message('Hello'), command('make')));
  const fastClock =
    'data:text/javascript,const now = Date.now, start = now(); Date.now = () => start + (now() - start) * 50';
  const terminal = openTerminal([process.execPath, '--import', fastClock, CLI, 'watch', file], {
    cwd: '.',
    env: { TERM: 'xterm' },
  });
  await terminal.waitFor(/Working\n +└ No activity for/);
  expect(terminal.text()).toContain('Running make');
});
