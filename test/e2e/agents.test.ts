import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { describe, type TestContext, test } from 'vitest';
import { answer } from '../support/answer.js';
import { count } from '../support/counting.js';
import { IS_OLDEST_CODEX } from '../support/paths.js';
import { processTree } from '../support/processes.js';
import { openCli, openSession, type SessionOptions } from '../support/session.js';
import {
  byThread,
  gate,
  httpError,
  patch,
  promptsIn,
  run,
  type Step,
  say,
  spawnAgent,
  waitForAgents,
} from '../support/steps.js';
import { KEY, type Terminal } from '../support/terminal.js';

const ALT_LEFT = '\x1b[1;3D';
const DONE = [say('Finished.')];

function delegate(lists: Record<string, Step[]>, context: TestContext, options?: SessionOptions) {
  return openSession({ steps: byThread(lists), prompt: 'job-root', cols: 100, rows: 50, ...options }, context);
}

function sleeping(terminal: Terminal) {
  return processTree(terminal.pid)
    .flatMap(({ command }) => /^sleep (\d+)$/.exec(command)?.[1] ?? [])
    .sort();
}

const TWO_AGENTS = {
  'job-root': [[spawnAgent('scout', 'job-scout')], [spawnAgent('tester', 'job-tester')], DONE],
  'job-scout': [[run('echo scouted')], [run('sleep 2001')]],
  'job-tester': [[run('sleep 2002')]],
};

describe.skipIf(IS_OLDEST_CODEX).concurrent('sub-agents', () => {
  test('each has a live row after the turn has ended, the rows fold on a short screen, and /stop stops all', async (context) => {
    const { terminal } = await delegate(TWO_AGENTS, context);
    await terminal.waitFor(
      /Finished\..*2 agents working.*scout · Running sleep 2001 \([1-9]s\)\n.*tester · Running sleep 2002/s,
    );
    context.expect(terminal.text()).not.toContain('scouted');
    terminal.resize(100, 10);
    await terminal.waitFor((screen) => /2 agents working.*\n\n/.test(screen) && !screen.endsWith('2002'));
    terminal.resize(100, 50);
    terminal.submit('/stop');
    await terminal.waitFor(/Agent scout was stopped/);
    await terminal.waitFor(/Agent tester was stopped/);
    await context.expect.poll(() => sleeping(terminal)).toEqual([]);
  });

  test("an agent's cells open live, it can be stopped there, and scrollback and draft come back", async (context) => {
    const { terminal } = await delegate(TWO_AGENTS, context);
    await terminal.waitFor(/Finished\..*sleep 2001.*sleep 2002/s);
    terminal.paste('my draft');
    terminal.press(KEY.altRight);
    await terminal.waitFor(/Ran echo scouted.*Running sleep 2001.*esc to interrupt.*Agent scout \(1 of 2\)/s);
    context.expect(terminal.modes().alternateScreen).toBe(true);
    terminal.press(KEY.esc);
    await terminal.waitFor('Interrupted sleep 2001');
    await context.expect.poll(() => sleeping(terminal)).toEqual(['2002']);
    terminal.press(ALT_LEFT);
    await terminal.waitFor(/Finished\..*1 agent working.*› my draft/s);
    context.expect([count(terminal.text(), 'Finished.'), count(terminal.text(), 'scouted')]).toEqual([1, 0]);

    terminal.press(KEY.ctrl('u'));
    terminal.submit('/subagents');
    await terminal.waitFor(/scout +Turn interrupted\n› tester +Running sleep 2002/);
    terminal.press(KEY.enter);
    await terminal.waitFor('Agent tester (2 of 2)');
    terminal.press('q');
    await terminal.waitFor('› Ask Codex');
  });

  test('an approval, its record and an error name their agent', async (context) => {
    const escalated = run('touch made', { sandbox_permissions: 'require_escalated', justification: 'May I?' });
    const lists = {
      'job-root': [[spawnAgent('scout', 'job-scout')], [waitForAgents()], DONE],
      'job-scout': [[escalated], [httpError(400, 'No such model.')]],
    };
    const { terminal, world } = await delegate(lists, context, { approval: 'on-request', sandbox: 'read-only' });
    await answer(terminal, /Would you like.*scout.*May I\?/s, 'y');
    await terminal.waitFor(/You approved.*scout.*scout.*No such model\./s);
    context.expect(existsSync(path.join(world.cwd, 'made'))).toBe(true);
  });

  test('/summary, /diff turn and the tokens count agents at any depth once, also after a resume', async (context) => {
    const lists = {
      'job-root': [[spawnAgent('scout', 'job-scout')], [waitForAgents()], DONE],
      'job-scout': [[spawnAgent('digger', 'job-digger')], [waitForAgents()], [run('exit 4')], [say('Back.')]],
      'job-digger': [[patch('*** Add File: deep.txt\n+x')], [say('Dug.')]],
    };
    const { terminal, world } = await delegate(lists, context);
    const isSummed = /Failures: 1\b.*exit 4.*Files changed: 1\b.*deep\.txt/s;
    await terminal.waitFor((screen) => screen.includes('Finished.') && !screen.includes('esc to interrupt'));
    terminal.submit('/summary');
    await terminal.waitFor(isSummed);
    terminal.submit('/diff turn');
    await terminal.waitFor(/Changed by agent scout\/digger.*deep\.txt/s);
    terminal.press('q');
    terminal.submit('/quit');
    await terminal.exited;
    context.expect(terminal.text()).toContain(`total=${(world.model.requests.length * 1080).toLocaleString('en')} `);

    const forked = openCli(world, ['fork', '--last'], context);
    await forked.waitFor('Thread forked');
    forked.submit('/summary');
    await forked.waitFor(isSummed);
    rmSync(world.rollouts().find((file) => !file.endsWith(world.rollouts()[0] ?? '')) ?? '');
    forked.submit('/diff turn');
    await forked.waitFor(/scout.*rollout is missing/);
  });
});

test.concurrent('/side answers beside a running turn, cannot write, and leaves the main thread untouched', async (context) => {
  const lists = {
    'job-root': [[gate('main'), run('echo main-ran')], DONE],
    'job-side': [[run('touch from-side')], [say('Side answer.')]],
  };
  const prepare = `mkdir "$CODEX_HOME/rules"; echo 'prefix_rule(pattern=["touch"], decision="allow")' > "$CODEX_HOME/rules/default.rules"`;
  const { terminal, world } = await delegate(lists, context, { prepare });
  await world.model.reached('main');
  terminal.submit('/side job-side');
  await terminal.waitFor(/› job-side.*Side answer\..*Side conversation/s);
  context.expect(promptsIn(world.model.requests.at(-1) ?? { model: '', input: [] })).toEqual(['job-root', 'job-side']);
  context.expect(existsSync(path.join(world.cwd, 'from-side'))).toBe(false);
  terminal.press(KEY.ctrl('c'));
  await terminal.waitFor(/› job-root\s+• Working/);
  world.model.open('main');
  await terminal.waitFor('Finished.');
  context.expect(terminal.text()).not.toContain('Side answer');
  context.expect(JSON.stringify(world.model.requests.at(-1))).not.toContain('job-side');
  context.expect(world.rollouts()).toHaveLength(1);
});

test
  .skipIf(IS_OLDEST_CODEX)
  .concurrent('/side cannot start an agent, whose role could bring tools that write', async (context) => {
    const lists = {
      'job-root': [DONE],
      'job-side': [[spawnAgent('helper', 'job-child')], [say('Side answer.')]],
      'job-child': [DONE],
    };
    const { terminal, world } = await delegate(lists, context);
    await terminal.waitFor('Finished.');
    terminal.submit('/side job-side');
    await terminal.waitFor('Side answer.');
    context.expect(JSON.stringify(world.model.requests.at(-1)?.input.at(-1))).toContain('unsupported call');
    context.expect(terminal.text()).not.toContain('Started');
  });
