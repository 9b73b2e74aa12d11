import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, type TestContext, test } from 'vitest';
import { answer } from '../support/answer.js';
import { textInput } from '../support/app-server.js';
import { count } from '../support/counting.js';
import { CODEX, IS_OLDEST_CODEX } from '../support/paths.js';
import { processTree } from '../support/processes.js';
import { openCli, openSession, openSharedServer, openTerminal, openWorld } from '../support/session.js';
import { byThread, call, gate, run, type Step, say, spawnAgent } from '../support/steps.js';
import { KEY } from '../support/terminal.js';
import { type WorldOptions, writeFiles } from '../support/world.js';

const DONE = [say('Finished.')];
const ASKING = { approval: 'on-request', sandbox: 'read-only' } as const;
const ESCALATE = run('touch approved', { sandbox_permissions: 'require_escalated', justification: 'May I?' });
const isIdleAfter = (text: string) => (screen: string) => screen.includes(text) && !screen.includes('esc to interrupt');

async function shared(
  steps: Step[] | Record<string, Step[]>,
  context: TestContext,
  options?: WorldOptions,
  token?: string,
) {
  const world = await openWorld(
    { steps: Array.isArray(steps) ? steps : byThread(steps), gatedSleep: true, ...options },
    context,
  );
  const server = await openSharedServer(world, context, token);
  return { world, server, other: await server.connect() };
}

describe.skipIf(IS_OLDEST_CODEX).concurrent('on the shared server', () => {
  test('a turn survives a closed window, and is joined with its command and its half-written message', async (context) => {
    const steps = [[run('sleep 6; echo built')], [say('First half, and the rest.', { until: 'rest' })]];
    const { world } = await shared(steps, context);
    const first = openCli(world, ['Build'], context);
    await first.waitFor('Running sleep 6');
    first.hangUp();
    await first.exited;

    const second = openCli(world, ['resume', '--last'], context);
    await second.waitFor(/› Build.*Running sleep 6.*esc to interrupt/s);
    world.wake(6);
    await second.waitFor(/Ran sleep 6.*built.*First half/s);
    const third = openCli(world, ['resume', '--last'], context);
    await third.waitFor(/Ran sleep 6.*esc to interrupt/s);
    world.model.open('rest');
    for (const terminal of [second, third]) {
      await terminal.waitFor(isIdleAfter('First half, and the rest.'));
      context
        .expect(['› Build', 'sleep 6', 'First half'].map((part) => count(terminal.text(), part)))
        .toEqual([1, 1, 1]);
    }
  });

  test('quitting in mid-turn asks, and leaves the turn or stops it', async (context) => {
    const { world, server } = await shared([[run('sleep 7')]], context);
    const isRunning = () => processTree(server.pid).some(({ command }) => command.endsWith('sleep 7'));
    for (const [args, choice, goodbye] of [
      [['Go'], '1', 'Codex is still working. To come back'],
      [['resume', '--last'], '2', 'To continue'],
    ] as const) {
      const terminal = openCli(world, args, context);
      await terminal.waitFor('Running sleep 7');
      context.expect(isRunning()).toBe(true);
      terminal.submit('/quit');
      await terminal.waitFor('Leave it running');
      terminal.press(choice);
      await terminal.exited;
      context.expect(terminal.text()).toContain(goodbye);
    }
    await context.expect.poll(isRunning).toBe(false);
  });

  test("a pending approval shows on joining, and another client's answer closes it and is not called ours", async (context) => {
    const { world, other } = await shared([[ESCALATE], [gate('end'), ...DONE]], context, ASKING);
    const terminal = openCli(world, ['resume', await other.begin('Their prompt')], context);
    await terminal.waitFor(/› Their prompt.*May I\?/s);
    other.send({ id: other.seen.find(({ id }) => id !== undefined)?.id, result: { decision: 'accept' } });
    await terminal.waitFor(/settled from another window.*Ran touch approved/s);
    context.expect(terminal.text()).not.toMatch(/You approved|May I/);
  });

  test('watching shows a waiting approval and decides nothing, until r takes the thread over', async (context) => {
    const { world, other } = await shared(
      [[say('Thinking aloud', { phase: 'commentary', until: 'ask' }), ESCALATE], DONE],
      context,
      ASKING,
    );
    const id = await other.begin('Go');
    await world.model.reached('ask');
    const terminal = openCli(world, ['watch', id], context);
    await terminal.waitFor('Read-only');
    world.model.open('ask');
    await terminal.waitFor(/Thinking aloud.*Approval requested.*touch approved/s);
    terminal.press(`y${KEY.enter}`);
    terminal.press(KEY.ctrl('t'));
    await terminal.waitFor('T R A N S');
    terminal.press('q');
    await terminal.waitFor('r to resume');
    context.expect(other.seen.map(({ method }) => method)).not.toContain('serverRequest/resolved');
    terminal.press('r');
    await answer(terminal, 'May I?', 'y');
    await terminal.waitFor('Finished.');
  });

  test('a prompt and a rewind from another client both show', async (context) => {
    const { world, other } = await shared([[say('One.')], [say('Two.')]], context);
    const terminal = openCli(world, ['Mine'], context);
    await terminal.waitFor(isIdleAfter('One.'));
    const [threadId] = (await other.request('thread/loaded/list')).data.sort();
    const { turn } = await other.request('turn/start', { threadId, input: textInput('Theirs') });
    await terminal.waitFor(isIdleAfter('› Theirs\n\n\n• Two.'));
    await other.request('thread/revert', { threadId, beforeTurnId: turn.id });
    await terminal.waitFor(/One\.\s+• This thread was rewound from another window/);
  });

  test('the protocol log has the messages, and neither the environment nor a key', async (context) => {
    const key = ['sk', 'proj', 'Made0Up1'.repeat(6)].join('-');
    const { world } = await shared([[say(`Use ${key}`)]], context);
    const log = path.join(world.root, 'protocol.log');
    await openCli(world, ['Go'], context, { env: { CODEX_INK_LOG: log, X_MINE: 'my-own-value' } }).waitFor(
      isIdleAfter('Use sk-'),
    );
    context.expect(readFileSync(log, 'utf8')).toMatch(/"out".*thread\/start.*"in".*turn\/completed/s);
    context.expect(readFileSync(log, 'utf8')).not.toMatch(/Made0Up1|my-own-value/);
  });

  test('a request that we cannot show is left for another client', async (context) => {
    const { world, other } = await shared([[gate('call'), call('theirs', {})], DONE], context, { june: true });
    const dynamicTools = [{ type: 'function', name: 'theirs', description: 'A tool', inputSchema: { type: 'object' } }];
    const id = await other.begin('Go', { dynamicTools });
    await world.model.reached('call');
    const terminal = openCli(world, ['resume', id], context);
    await terminal.waitFor('esc to interrupt');
    world.model.open('call');
    await terminal.waitFor('waits for another client');
    const result = { success: true, contentItems: [{ type: 'inputText', text: 'their-result' }] };
    other.send({ id: other.seen.find(({ method }) => method === 'item/tool/call')?.id, result });
    await terminal.waitFor('Finished.');
    context.expect(JSON.stringify(world.model.requests.at(-1))).toContain('their-result');
  });

  test("commands get this shell's environment, as a private server would give it, and it is not written down", async (context) => {
    const config =
      '[shell_environment_policy]\nignore_default_excludes = false\nexclude = ["X_DROP*"]\nset = { X_SET = "user" }';
    const step = [run('env | grep ^X_ | sed "s/=.*secret/=here/" | sort | tr "\\n" ,', { login: true })];
    const { world } = await shared([step, DONE, step, DONE], context, { config, env: { X_SERVER: 'server' } });
    const env = {
      ...world.env,
      X_MINE: 'my-own-secret',
      X_DROPPED: '1',
      X_API_KEY: '1',
      X_SET: 'shell',
      X_SERVER: 'mine',
    };
    for (const [args, kind] of [
      [[], 'shared'],
      [['--no-daemon'], 'private'],
    ] as const) {
      const terminal = openCli(world, [...args, 'Go'], context, { env });
      await terminal.waitFor(isIdleAfter('Finished.'));
      context.expect(terminal.text()).toContain('└ X_MINE=here,X_SERVER=mine,X_SET=user,\n');
      terminal.submit('/status');
      await terminal.waitFor(new RegExp(`Server: +${kind}`));
      if (kind === 'shared')
        context.expect(() => execFileSync('grep', ['-rq', 'my-own-secret', world.codexHome])).toThrow();
    }
  });

  test('flags that a loaded thread would ignore are applied, or refused by name', async (context) => {
    const { world, other } = await shared([[gate('end'), say('One.')], [run('touch written')], DONE], context);
    const id = await other.begin('Go');
    await world.model.reached('end');
    const refused = openCli(world, ['resume', id, '-s', 'read-only'], context);
    await refused.waitFor('--sandbox cannot be applied to this thread');
    world.model.open('end');
    await context.expect.poll(() => other.seen.map(({ method }) => method)).toContain('turn/completed');
    await openCli(world, ['resume', id, '-s', 'read-only', '--effort', 'high', 'Write'], context).waitFor('Finished.');
    context.expect(existsSync(path.join(world.cwd, 'written'))).toBe(false);
    context.expect(JSON.stringify(world.model.requests.at(-1))).toContain('"effort":"high"');
  });

  test("agents that were at work before we came get their rows, and other people's get none", async (context) => {
    const lists = {
      'job-root': [[spawnAgent('scout', 'job-scout')], DONE],
      'job-scout': [[run('sleep 8')]],
      'job-other': [[spawnAgent('stranger', 'job-stranger')], DONE],
      'job-stranger': [[gate('stranger')]],
    };
    const { world, server, other } = await shared(lists, context);
    const id = await other.begin('job-root');
    await context.expect
      .poll(() => processTree(server.pid).some(({ command }) => command.endsWith('sleep 8')))
      .toBe(true);
    const terminal = openCli(world, ['resume', id], context);
    await terminal.waitFor('scout · Running sleep 8');
    await other.begin('job-other');
    await world.model.reached('stranger');
    terminal.submit('/status');
    await terminal.waitFor(/Token usage.*1 agent working/s);
    context.expect(terminal.text()).not.toContain('stranger');
  });

  test('a server that is killed and comes back is joined again, and its turn is not said to have been interrupted', async (context) => {
    const { world, server } = await shared([[run('sleep 9')], DONE], context);
    const terminal = openCli(world, ['Go'], context);
    await terminal.waitFor('Running sleep 9');
    await server.close();
    await terminal.waitFor(/connection to Codex was lost.*Reconnecting/s);
    context.expect(terminal.text()).not.toMatch(/Unfinished|Interrupted/);
    await openSharedServer(world, context);
    await terminal.waitFor(/Unfinished sleep 9.*Reconnected/s);
    context.expect(terminal.text()).not.toContain('Conversation interrupted');
    terminal.submit('Again');
    await terminal.waitFor('Finished.');
  });

  test('the daemon is started if the configuration says so', async (context) => {
    const world = await openWorld({ daemonAutoStart: true }, context);
    // The real command copies Codex and leaves an updater running. This one only asks the test for a server.
    const standIn = `#!/bin/sh\n[ "$2" = daemon ] || exec "${CODEX}" "$@"\ntouch "$HOME/asked"\nuntil [ -e "$HOME/up" ]; do sleep 0.05; done\n`;
    writeFiles(world.root, { 'bin/codex': standIn }, 0o755);
    const terminal = openCli(world, [], context);
    await context.expect.poll(() => existsSync(path.join(world.root, 'asked'))).toBe(true);
    await openSharedServer(world, context);
    writeFiles(world.root, { up: '' });
    terminal.submit('/status');
    await terminal.waitFor(/Server: +shared/);
  });

  test.for(['socket', 'token'])("a running turn goes from Codex's TUI to ours and back: %s", async (way, context) => {
    const steps = [[run('sleep 1')], [run('sleep 2')], DONE];
    const { world, server } = await shared(
      steps,
      context,
      { env: { TOKEN: 'made-up' } },
      way === 'token' ? 'made-up' : undefined,
    );
    const remote = way === 'token' ? ['--remote', server.address, '--remote-auth-token-env', 'TOKEN'] : [];
    const theirs = openTerminal([CODEX, ...remote, '--no-alt-screen', 'Start there'], { ...world, cols: 110 }, context);
    await context.expect
      .poll(() => processTree(server.pid).some(({ command }) => command.endsWith('sleep 1')))
      .toBe(true);
    theirs.hangUp();

    const ours = openCli(world, ['resume', '--last', ...remote], context);
    await ours.waitFor(/› Start there.*Running sleep 1/s);
    world.wake(1);
    await ours.waitFor(/Ran sleep 1.*Running sleep 2/s);
    ours.submit('/quit');
    await ours.waitFor('Leave it running');
    ours.press('1');
    await ours.exited;

    const id = /resume (\S+)/.exec(ours.text())?.[1] ?? '';
    const back = openTerminal([CODEX, 'resume', id, ...remote, '--no-alt-screen'], { ...world, cols: 110 }, context);
    await back.waitFor('esc to interrupt');
    world.wake(2);
    await back.waitFor('Finished.');
  });

  test("a remote server gets no environment, gives the history, and its folder is not taken for this machine's", async (context) => {
    const steps = [[run('echo "mine=$X_MINE."')], DONE];
    const { world, server } = await shared(steps, context, {}, 'made-up');
    const remote = ['--remote', server.address, '--remote-auth-token-env', 'TOKEN'];
    const elsewhere = {
      cwd: world.root,
      env: { TOKEN: 'made-up', X_MINE: 'secret', CODEX_HOME: path.join(world.root, 'tmp') },
    };
    const first = openCli(world, [...remote, 'Go'], context, elsewhere);
    await first.waitFor(isIdleAfter('Finished.'));
    context.expect(first.visible()).toMatch(/└ mine=\.\n.*127\.0\.0\.1:\S*\/demo/s);
    first.submit('/diff tree');
    await first.waitFor('on the remote server');
    await openCli(world, ['resume', '--last', ...remote], context, elsewhere).waitFor(/› Go.*mine=\..*Finished\./s);
    await openCli(world, remote, context, { env: { TOKEN: 'wrong' } }).waitFor(/Could not connect.*401/s);
  });
});

test
  .skipIf(IS_OLDEST_CODEX)
  .concurrent('a thread that another process has opens read-only, and /new there releases it', async (context) => {
    const { terminal: holder, world } = await openSession(
      { steps: [[say('One.')], [say('Two.')], DONE], prompt: 'Go' },
      context,
    );
    await holder.waitFor(isIdleAfter('One.'));
    const terminal = openCli(world, ['resume', '--last'], context);
    await terminal.waitFor(/One\..*r to resume · f to fork/s);
    holder.submit('More');
    await terminal.waitFor('Two.');
    await holder.waitFor(isIdleAfter('Two.'));
    holder.submit('/new');
    await holder.waitFor('To continue this session');
    await context.expect
      .poll(() => (terminal.visible().includes('r to resume') ? terminal.press('r') : terminal.visible()), {
        interval: 500,
      })
      .toMatch(/› Ask Codex.*gpt-/s);
    terminal.submit('Mine now');
    await terminal.waitFor('Finished.');
  });
