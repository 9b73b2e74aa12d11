import { describe, type TestContext, test } from 'vitest';
import { IS_OLDEST_CODEX } from '../support/paths.js';
import { openCli, openSession } from '../support/session.js';
import { gate, type ModelRequest, promptsIn, type Step, say, script } from '../support/steps.js';
import { KEY } from '../support/terminal.js';

const SET_GOAL = script('text(await tools.goals__create_goal({objective: "Make the tests pass"}))');

/** Sets a goal, and then holds each turn that Codex starts for it. A new prompt is answered at once. */
function pursue(request: ModelRequest, index: number): Step {
  if (promptsIn(request).at(-1) === 'hello' && JSON.stringify(request.input.slice(-2)).includes('hello'))
    return [say('Hello.')];
  return index === 0 ? [SET_GOAL] : index === 1 ? [say('Set.')] : [say(`Round ${index}.`), gate(`round ${index}`)];
}

async function pursuing(context: TestContext) {
  const session = await openSession({ steps: pursue, prompt: 'Go', cols: 110 }, context);
  await session.terminal.waitFor(/Round 2\..*Pursuing goal/s);
  return session;
}

describe.skipIf(IS_OLDEST_CODEX).concurrent('a goal', () => {
  test('is paused by Esc, and a later prompt does not take it up again', async (context) => {
    const { terminal, world } = await pursuing(context);
    terminal.press(KEY.esc);
    await terminal.waitFor(/Conversation interrupted.*Goal paused \(\/goal resume\)/s);
    terminal.submit('hello');
    await terminal.waitFor((screen) => screen.includes('Hello.') && !screen.includes('esc to interrupt'));
    // A request of our own comes back behind any turn that Codex would have started.
    terminal.submit('/status');
    await terminal.waitFor(/Goal: +Make the tests pass \(paused\)/);
    context.expect(world.model.requests).toHaveLength(4);

    terminal.submit('/goal resume');
    await terminal.waitFor(/Round 4\..*Pursuing goal/s);
    terminal.submit('/goal clear');
    await terminal.waitForGone('Pursuing goal');
  });

  test('spends nothing on a bare resume, which says that it is there', async (context) => {
    const { terminal, world } = await pursuing(context);
    process.kill(terminal.pid, 'SIGKILL');
    await terminal.exited;
    const resumed = openCli(world, ['resume', '--last'], context);
    await resumed.waitFor(/has a goal, which is paused: Make the tests pass|read-only here/);
    // The killed session's server may hold the thread for a moment longer.
    await context.expect
      .poll(() => (resumed.visible().includes('r to resume') ? resumed.press('r') : resumed.visible()), {
        interval: 500,
      })
      .toMatch(/has a goal, which is paused: Make the tests pass.*Goal paused/s);
    resumed.submit('/status');
    await resumed.waitFor('Token usage');
    context.expect(world.model.requests).toHaveLength(3);
  });

  test('is set, shown and paused by /goal, and is replaced only after asking', async (context) => {
    const { terminal, world } = await openSession(
      { steps: () => [gate('never')], cols: 110, prompt: '/goal Ship it' },
      context,
    );
    await terminal.waitFor(/esc to interrupt.*Pursuing goal/s);
    await world.model.reached('never');
    context.expect(JSON.stringify(world.model.requests[0]?.input)).toContain('Ship it');
    terminal.submit('/goal Something else');
    await terminal.waitFor('Replace goal?');
    terminal.press(KEY.esc);
    await terminal.waitFor('› /goal Something else');
    terminal.press(KEY.ctrl('u'));
    terminal.submit('/goal pause');
    await terminal.waitFor('Goal paused (/goal resume)');
    terminal.submit('/goal');
    await terminal.waitFor(/Goal paused · .*tokens\s+Ship it/);
  });
});
