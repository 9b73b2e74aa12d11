// What becomes of Codex and its commands when our job is stopped, killed or timed out.
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startCli } from '../cli/run-cli.js';
import { CLI, CODEX_VERSION, IS_OLDEST_CODEX } from '../support/paths.js';
import { killTree, processTree, type RunningProcess, stillRunning } from '../support/processes.js';
import { openCli, openSession, openSharedServer, openTerminal, openWorld } from '../support/session.js';
import { byThread, pause, run, say, spawnAgent, waitForAgents } from '../support/steps.js';
import { KEY } from '../support/terminal.js';
import { type World, writeFiles } from '../support/world.js';

/** Everything under `root`, once `command` is among it. */
async function treeWith(root: number, command: string): Promise<RunningProcess[]> {
  await expect.poll(() => processTree(root).some((each) => each.command.endsWith(command))).toBe(true);
  return processTree(root).slice(1);
}

/** The process whose id a command has written to a file. */
async function notedIn({ cwd }: World, name: string): Promise<RunningProcess[]> {
  const file = path.join(cwd, name);
  await expect.poll(() => existsSync(file) && readFileSync(file, 'utf8')).toMatch(/\n/);
  const pid = Number(readFileSync(file, 'utf8'));
  onTestFinished(() => killTree(pid));
  return [{ pid, parent: 0, command: '' }];
}

function stateOf({ pid }: RunningProcess): string {
  return execFileSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).trim();
}

describe.each(['exec', 'ask'])('%s', (name) => {
  const steps = [[run('sleep 701 & sleep 702 | cat')]];

  test.each(['SIGKILL', 'SIGQUIT'])('%s to the process group ends Codex and its commands', async (signal) => {
    const { cwd, env } = await openWorld({ steps });
    const { pid = Number.NaN } = spawn(process.execPath, [CLI, name, 'go'], {
      cwd,
      env,
      detached: true,
      stdio: 'ignore',
    });
    const tree = await treeWith(pid, 'sleep 702');
    process.kill(-pid, signal);
    await expect.poll(() => stillRunning(tree)).toEqual([]);
  });

  test('--timeout ends them with exit code 124', async () => {
    const cli = startCli([name, '--timeout', '5', 'go'], await openWorld({ steps }));
    const tree = await treeWith(cli.pid, 'sleep 702');
    expect(await cli.ended).toMatchObject({ code: 124, stderr: expect.stringContaining('Stopped after 5 seconds') });
    await expect.poll(() => stillRunning(tree)).toEqual([]);
  });
});

describe.each([
  ['a session', ''],
  ['exec on a screen', 'exec'],
  ['exec as a log', 'exec --format text'],
])('Ctrl+Z in %s', (_, words) => {
  async function suspended() {
    const steps = [[run('mkfifo ../pipe; cat ../pipe; true')], [say('Finished.')]];
    const world = await openWorld({ steps, env: { PS1: 'shell> ' } });
    const terminal = openTerminal(['bash', '--norc', '--noediting'], world);
    terminal.press(`node '${CLI}' ${words} go\r`);
    const tree = await treeWith(terminal.pid, 'cat ../pipe');
    terminal.press(KEY.ctrl('z'));
    await terminal.waitFor(/Stopped[\s\S]*shell>$/);
    return { world, terminal, tree };
  }

  test('stops Codex and its commands until fg', async () => {
    const { world, terminal, tree } = await suspended();
    const working = tree.filter(({ command }) => /^cat |^\S*codex /.test(command));
    await expect.poll(() => working.map(stateOf).join()).toMatch(/^T\S*(,T\S*)+$/);
    terminal.press('fg\r');
    spawn('sh', ['-c', 'echo > pipe'], { cwd: world.root });
    await terminal.waitFor('Finished.');
  });

  test.each(['kill %1', 'kill -9 %1'])('and `%s` end them all', async (line) => {
    const { world, terminal, tree } = await suspended();
    terminal.press(`${line}\r`);
    await expect.poll(() => stillRunning(tree)).toEqual([]);
    expect(world.model.requests).toHaveLength(1);
  });
});

describe.runIf(process.platform === 'linux')('a server that a finished command started', () => {
  const serve = run('setsid nohup sleep 600 >/dev/null 2>&1 & echo $! > server; sleep 0.3');

  test.for(IS_OLDEST_CODEX ? ['private'] : ['private', 'shared'])(
    'survives Esc on a `!` command, on a %s server',
    async (kind) => {
      const world = await openWorld({ steps: [[serve], [say('Serving.')]] });
      if (kind === 'shared') await openSharedServer(world);
      const terminal = openCli(world, ['Go']);
      const server = await notedIn(world, 'server');
      await terminal.waitFor('Serving.');
      await terminal.waitForGone('esc to interrupt');
      terminal.submit('!sleep 703 & echo $! > child; wait');
      const child = await notedIn(world, 'child');
      await terminal.waitFor('Running sleep 703');
      terminal.press(KEY.esc);
      await expect.poll(() => stillRunning(child)).toEqual([]);
      expect(stillRunning(server)).toHaveLength(1);
    },
  );

  test("survives Codex's death, which a command only milliseconds old does not", async () => {
    const fatal = run('trap "" HUP; sleep 704 & echo $! > child; kill -9 $PPID; wait');
    const { world } = await openSession({ steps: [[serve], [pause(50), fatal]], prompt: 'Go' });
    const server = await notedIn(world, 'server');
    const child = await notedIn(world, 'child');
    await expect.poll(() => stillRunning(child)).toEqual([]);
    expect(stillRunning(server)).toHaveLength(1);
  });
});

test.skipIf(CODEX_VERSION === '0.141.0')("Codex's death ends a sub-agent's command", async () => {
  const steps = byThread({
    Delegate: [[spawnAgent('kid', 'Nap now')], [waitForAgents()]],
    'Nap now': [[run('trap "" HUP; sleep 705 & echo $! > child; wait')]],
  });
  const { terminal, world } = await openSession({ steps, prompt: 'Delegate' });
  const child = await notedIn(world, 'child');
  process.kill(processTree(terminal.pid).find(({ command }) => command.includes('app-server'))?.pid ?? NaN, 'SIGKILL');
  await expect.poll(() => stillRunning(child)).toEqual([]);
});

test('Ctrl+C in a waiting editor keeps the session and the edit', async () => {
  const world = await openWorld({ env: { EDITOR: 'waiting-editor' } });
  writeFiles(world.root, { 'bin/waiting-editor': '#!/bin/sh\necho "an edit" > "$1"; sleep 706\n' }, 0o755);
  const terminal = openTerminal([process.execPath, CLI], world);
  await terminal.waitFor(/gpt-\d/);
  terminal.press(KEY.ctrl('g'));
  await treeWith(terminal.pid, 'sleep 706');
  terminal.press(KEY.ctrl('c'));
  await terminal.waitFor('› an edit');
  terminal.press(' and more');
  await terminal.waitFor('› an edit and more');
});
