import { existsSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { describe, test } from 'vitest';
import { CODEX, IS_OLDEST_CODEX } from '../support/paths.js';
import { killTree, processTree } from '../support/processes.js';
import { openCli, openSession, openSharedServer, openWorld } from '../support/session.js';
import { byThread, gate, run, say } from '../support/steps.js';
import { KEY } from '../support/terminal.js';

const ESCALATE = run('touch approved', { sandbox_permissions: 'require_escalated', justification: 'May I?' });
const FOCUS_LOST = '\x1b[O';

describe.skipIf(IS_OLDEST_CODEX).concurrent('the board', () => {
  test('lists runs on and off the daemon, and answers, stops and starts them', async (context) => {
    const steps = byThread({
      'job-ask': [[gate('ask'), ESCALATE], [say('Approved work done.')]],
      'job-sleep': [[run('sleep 3001')]],
      'job-exec': [[run('sleep 3002')]],
      'job-new': [[say('New task done.')]],
    });
    const world = await openWorld({ steps, approval: 'on-request', sandbox: 'read-only' }, context);
    const server = await openSharedServer(world, context);
    const other = await server.connect();
    await other.begin('job-ask');
    await other.begin('job-sleep');
    const exec = execa(CODEX, ['exec', 'job-exec'], {
      cwd: world.cwd,
      env: world.env,
      extendEnv: false,
      input: '',
      reject: false,
    });
    context.onTestFinished(() => killTree(exec.pid ?? Number.NaN));

    const terminal = openCli(world, ['watch'], context);
    await terminal.waitFor(/Working +~\/demo \(main\) +job-exec\n.*Running sleep 3002/);
    await terminal.waitFor(/job-sleep\n.*Running sleep 3001.*ctrl\+n/s);
    terminal.press(FOCUS_LOST);
    world.model.open('ask');
    await terminal.waitFor(/filter\n\n› Needs you .*job-ask\n.*Waiting for approval/);
    context.expect(terminal.stats.bells).toBe(1);

    terminal.press(KEY.tab);
    await terminal.waitFor(/touch approved.*May I\?/s);
    terminal.press('y');
    await terminal.waitFor(/Completed .*job-ask\n.*Approved work done\./);
    context.expect(existsSync(path.join(world.cwd, 'approved'))).toBe(true);

    terminal.paste('job-sleep');
    await terminal.waitFor(/\(1\/1\).*ctrl\+x to stop/s);
    terminal.press(KEY.ctrl('x'));
    await terminal.waitFor('› Interrupted');
    await context.expect
      .poll(() => processTree(server.pid).some(({ command }) => command.endsWith('sleep 3001')))
      .toBe(false);
    terminal.press(KEY.esc);
    await terminal.waitFor('Type to filter');

    killTree(exec.pid ?? Number.NaN);
    await terminal.waitFor(/Killed .*job-exec/);
    terminal.press(KEY.ctrl('n'));
    await terminal.waitFor('New task in ~/demo');
    terminal.submit('job-new');
    await terminal.waitFor(/› Completed .*job-new\n.*New task done\./);
  });

  test('Enter joins a thread, and leaving comes back to the board with the turn still running', async (context) => {
    const world = await openWorld({ steps: [[run('sleep 3003')]] }, context);
    await (await (await openSharedServer(world, context)).connect()).begin('Take your time');
    const terminal = openCli(world, ['watch'], context);
    await terminal.waitFor(/Running sleep 3003.*ctrl\+x to stop/s);
    for (const leave of [KEY.left, KEY.ctrl('d')]) {
      terminal.press(KEY.enter);
      await terminal.waitFor(/Running sleep 3003.*esc to interrupt.*› Ask Codex/s);
      terminal.press(leave);
      await terminal.waitFor(/Codex runs on this machine.*› Working/s);
    }
    terminal.press(KEY.esc);
    context.expect((await terminal.exited).exitCode).toBe(0);
  });

  test('in a private session, a thread that is left for another goes on working', async (context) => {
    const steps = byThread({
      'job-first': [[gate('first'), say('First done.')]],
      'job-second': [[say('Second done.')]],
    });
    const { terminal, world } = await openSession({ steps, prompt: 'job-first', cols: 110 }, context);
    await world.model.reached('first');
    terminal.press(KEY.left);
    await terminal.waitFor(/Working .*\(current\) job-first/);
    terminal.press(KEY.ctrl('n'));
    terminal.submit('job-second');
    await terminal.waitFor(/› Completed .*job-second/);
    terminal.press(KEY.enter);
    await terminal.waitFor(/Second done\..*still working/s);
    world.model.open('first');
    terminal.submit('/agents');
    await terminal.waitFor(/Completed .*job-first\n.*First done\./);
  });
});

test.concurrent('with no Codex at all, the board lists a run and watches it', async (context) => {
  const world = await openWorld({ steps: [[say('Recorded answer.')]] }, context);
  await execa(CODEX, ['exec', 'Recorded prompt'], { cwd: world.cwd, env: world.env, extendEnv: false, input: '' });
  const terminal = openCli(world, ['watch'], context, { env: { PATH: '/nowhere' } });
  await terminal.waitFor(/Completed .*Recorded prompt/);
  terminal.press(KEY.enter);
  await terminal.waitFor(/• Recorded answer\..*Read-only.*q to go back/s);
  terminal.press('r');
  await terminal.waitFor('Codex was not found');
  terminal.press('q');
  await terminal.waitFor('Codex runs on this machine');
});
