import { describe, test, vi } from 'vitest';
import { CLI, CODEX_VERSION } from '../support/paths.js';
import { processTree, stillRunning } from '../support/processes.js';
import { openSession, openTerminal } from '../support/session.js';
import {
  byThread,
  call,
  gate,
  httpError,
  js,
  patch,
  run,
  say,
  script,
  spawnAgent,
  waitForAgents,
  waitForScript,
} from '../support/steps.js';
import { KEY } from '../support/terminal.js';

const FINISH = say('Finished.');
const FAILURES = [
  [say('First the notes.', { phase: 'commentary' }), patch('*** Update File: notes.txt\n@@\n-absent\n+x')],
  [script(`await ${js('echo before')}; missing.call();`)],
  [gate('seen'), FINISH],
];
const FAILURES_SHOWN =
  /First the notes\.\s+✘ Failed to apply patch\s+└ notes\.txt\s+Failed to find expected lines.*Ran echo before.*Failed script · exec_command\s+└ ReferenceError: missing is not defined/s;

describe.skipIf(CODEX_VERSION === '0.141.0').concurrent('on the default model', () => {
  test("Esc ends all of a yielded script's commands, and spares a terminal that the model moved on from", async (context) => {
    const slow = `// @exec: {"yield_time_ms": 500}\nawait Promise.all([${js('sleep 1002')}, ${js('sleep 1003')}]);`;
    const steps = [
      [run('sleep 1001', { yield_time_ms: 250 })],
      [script(slow)],
      [say('Still going.', { phase: 'commentary' }), waitForScript()],
    ];
    const { terminal } = await openSession({ steps, prompt: 'Go' }, context);
    await terminal.waitFor('Still going.');
    const sleeps = () => processTree(terminal.pid).filter(({ command }) => command.startsWith('sleep 100'));
    await vi.waitUntil(() => sleeps().length === 3, 20_000);
    const before = sleeps();
    context.expect(terminal.visible().match(/Running sleep/g)).toHaveLength(2);
    terminal.press(KEY.esc);
    await terminal.waitFor(/Conversation interrupted.*1 background terminal running/s);
    await context.expect.poll(() => stillRunning(before).map(({ command }) => command.trim())).toEqual(['sleep 1001']);
  });

  test('a command that fails after its turn says so, and counts once in the summary', async (context) => {
    const steps = [[run('sleep 3; echo late-$((6*7)); exit 2', { yield_time_ms: 250 })], [FINISH]];
    const { terminal, world } = await openSession({ steps, gatedSleep: true, prompt: 'Go' }, context);
    await terminal.waitFor('Started in background');
    world.wake(3);
    await terminal.waitFor(/\(exit 2\)\s+└ late-42/);
    await openTerminal([process.execPath, CLI, 'show', '--last', '--summary'], world, context).waitFor(/\(exit 2\)/);
  });

  test('failed patches and scripts show at once, with their reasons', async (context) => {
    const { terminal, world } = await openSession({ steps: FAILURES, prompt: 'Go' }, context);
    await terminal.waitFor(FAILURES_SHOWN);
    world.model.open('seen');
    await terminal.waitFor(/Finished\.\s+─ .*2 failures ─/);
  });

  test.for(['resume', 'fork'])('and so they do after %s, which has no raw events', async (verb, context) => {
    const { terminal, world } = await openSession({ steps: [[FINISH], ...FAILURES], prompt: 'Hello' }, context);
    await terminal.waitFor('Finished.');
    terminal.submit('/quit');
    await terminal.exited;
    const again = openTerminal([process.execPath, CLI, verb, '--last'], world, context);
    await again.waitFor('Finished.');
    again.submit('Go');
    await again.waitFor(FAILURES_SHOWN);
  });

  test('and in exec, whose stream has neither', async (context) => {
    const { terminal } = await openSession({ steps: FAILURES, args: ['exec', 'Go'], ready: 'Go' }, context);
    await terminal.waitFor(FAILURES_SHOWN);
  });

  test('a command under automatic review does not read Running, and its denial says why', async (context) => {
    const verdict = '{"outcome":"deny","risk_level":"high","user_authorization":"low","rationale":"Nobody asked."}';
    const { terminal, world } = await openSession(
      {
        steps: [[run('rm notes.txt', { sandbox_permissions: 'require_escalated', justification: 'Tidy' })], [FINISH]],
        reviews: [[gate('verdict'), say(verdict)]],
        approval: 'on-request',
        sandbox: 'workspace-write',
        settings: 'approvals_reviewer = "auto_review"',
        prompt: 'Go',
      },
      context,
    );
    await terminal.waitFor(/Reviewing approval request.*\s+└ rm notes\.txt/);
    context.expect(terminal.visible()).not.toContain('Running');
    world.model.open('verdict');
    await terminal.waitFor(/Declined rm notes\.txt\s+└ Denied by automatic review: Nobody asked\.\s.*Finished\./s);
    context.expect(terminal.text()).not.toContain('Failed script');
  });

  test("a sub-agent's error shows in its parent, under its task name", async (context) => {
    const steps = byThread({
      Delegate: [[spawnAgent('scout', 'Look around')], [waitForAgents()], [FINISH]],
      'Look around': [[httpError(400, 'Out of quota')]],
    });
    const { terminal } = await openSession({ steps, prompt: 'Delegate' }, context);
    await terminal.waitFor(/Spawned scout.*Error from scout\s+└ Out of quota/s);
  });

  test("a goal's turns are not the user's, and a sleep shows its length", async (context) => {
    const goal = script('await tools.goals__create_goal({objective: "Pass the tests"})');
    const steps = [[goal], [say('Set.')], [call('sleep', { duration_ms: 3_600_000 }, { namespace: 'clock' })]];
    const { terminal } = await openSession({ steps, prompt: 'Go' }, context);
    await terminal.waitFor(
      /Goal set: Pass the tests.*Set\..*• Continuing toward the goal\s+. Sleeping for 1h 00m 00s/s,
    );
  });
});
