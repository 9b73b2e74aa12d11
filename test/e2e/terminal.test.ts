import { describe, expect, test } from 'vitest';
import { count, found, numbers } from '../support/counting.js';
import { CLI } from '../support/paths.js';
import { processTree, stillRunning } from '../support/processes.js';
import { openPuppet } from '../support/puppet.js';
import { openSession, openTerminal, openWorld } from '../support/session.js';
import { gate, run, say } from '../support/steps.js';
import { KEY, type Terminal } from '../support/terminal.js';

function expectRestored(terminal: Terminal, absent = /Ask Codex|^\s+at /m): void {
  expect(terminal.cursor()).toMatchObject({ x: 0, visible: true });
  const modes = { alternateScreen: false, bracketedPasteMode: false, sendFocusMode: false, wraparoundMode: true };
  expect(terminal.modes()).toMatchObject(modes);
  expect(terminal.text()).not.toMatch(absent);
}

test.concurrent('300 streamed lines reach scrollback once each, under what the shell had printed', async (context) => {
  const answer = `${numbers(1, 300)
    .map((n) => `line ${n}.`)
    .join('\n')}\n\nThe end.`;
  const env = { EDITOR: `sh -c 'echo edited > "$0"'` };
  const world = await openWorld({ steps: [[say(answer, { chunk: 7, everyMs: 1 })]], env }, context);
  const shell = ['sh', '-c', `seq -f 'shell %g.' 30; exec "$0" "$1" Go`, process.execPath, CLI];
  const terminal = openTerminal(shell, { ...world, rows: 24 }, context);
  await terminal.waitFor(/line \d\d+\./);
  terminal.press(KEY.ctrl('t'));
  await terminal.waitFor('T R A N S C R I P T');
  terminal.press('q');
  await terminal.waitFor(/The end\.\s+› Ask/);
  terminal.press(KEY.ctrl('g'));
  await terminal.waitFor('› edited');
  expect(found(terminal.text(), /line (\d+)\./g)).toEqual(numbers(1, 300));
  expect(found(terminal.text(), /shell (\d+)\./g)).toEqual(numbers(1, 30));
  expect(terminal.stats.scrollbackWipes).toBe(0);
});

test('through any resize there is one composer, one status row, and all of history', async () => {
  const { terminal, notify, startTurn } = await openPuppet({ cols: 100, rows: 30 });
  await startTurn();
  let said = 0;
  const sayMore = async () => {
    for (const n of numbers(said + 1, said + 4)) {
      const text = `<${n}> 日本語 🙂 e\u0301 ${'and some more words '.repeat(4)}[${n}]`;
      notify('item/completed', { item: { type: 'agentMessage', id: `m${n}`, phase: 'commentary', text } });
    }
    said += 4;
    terminal.paste(`${said}`);
    await terminal.waitFor((screen) => screen.includes(`${said}\n`) && terminal.text().includes(`[${said}]`));
  };
  await sayMore();
  const sizes = [
    [60, 30],
    [120, 30],
    [120, 12],
    [45, 20],
    [20, 5],
    [90, 40],
    [50, 24],
    [80, 24],
  ] as const;
  for (const [step, [cols, rows]] of sizes.entries()) {
    const inTranscript = step >= sizes.length - 2;
    if (inTranscript) terminal.press(KEY.ctrl('t'));
    await terminal.waitFor(() => terminal.modes().alternateScreen === inTranscript);
    const before = terminal.raw.length;
    terminal.resize(cols, rows);
    await terminal.waitFor(() => /Working|T R A N/.test(terminal.raw.slice(before)));
    if (inTranscript) terminal.press('q');
    await sayMore();
    expect([count(terminal.visible(), 'Working'), count(terminal.text(), '\n› 4')]).toEqual([1, 1]);
    const unwrapped = terminal.text().replaceAll('\n', '');
    expect(found(unwrapped, /<(\d+)>/g)).toEqual(numbers(1, said));
    expect(found(unwrapped, /\[(\d+)]/g)).toEqual(numbers(1, said));
  }
  expect(terminal.stats.scrollbackWipes).toBe(0);
});

test('history that is on screen is wrapped again for the new width', async () => {
  const { terminal, notify, startTurn } = await openPuppet({ cols: 40 });
  await startTurn();
  const text = 'one two three four five six seven eight nine ten';
  notify('item/completed', { item: { type: 'agentMessage', id: 'm', text } });
  await terminal.waitFor('seven\n  eight');
  terminal.resize(80, 30);
  await terminal.waitFor(text);
  terminal.resize(30, 30);
  await terminal.waitFor('• one two three four five six\n  seven');
});

test('idle, and while an approval waits, nothing is written', async () => {
  const { terminal, notify, received, startTurn } = await openPuppet();
  // Each round trip through the server gives the screen its chance to write.
  const bytesOverRoundTrips = async () => {
    const before = terminal.stats.bytes;
    for (const _ of numbers(1, 20)) {
      const asked = received.length;
      notify('skills/changed', {});
      await expect.poll(() => received.length).toBeGreaterThan(asked);
    }
    return terminal.stats.bytes - before;
  };
  expect(await bytesOverRoundTrips()).toBe(0);
  await startTurn();
  notify('item/commandExecution/requestApproval', { itemId: 'rm', command: 'rm x' }, 1);
  await terminal.waitFor('Press enter to confirm');
  expect(await bytesOverRoundTrips()).toBe(0);
});

describe.concurrent('leaving', () => {
  test.for(['SIGTERM', 'SIGHUP', 'SIGINT'] as const)(
    '%s restores the terminal, and leaves no process',
    async (signal, context) => {
      const { terminal } = await openSession({ steps: [[run('sleep 1003')]], prompt: 'Go' }, context);
      await terminal.waitFor('Running sleep 1003');
      terminal.press(KEY.ctrl('t'));
      await terminal.waitFor('T R A N S C R I P T');
      const tree = processTree(terminal.pid);
      process.kill(terminal.pid, signal);
      expect((await terminal.exited).exitCode).toBeGreaterThan(128);
      expectRestored(terminal);
      await context.expect.poll(() => stillRunning(tree)).toEqual([]);
    },
  );

  test('so does a crash, with its message and its stack', async (context) => {
    const bomb = encodeURIComponent(`process.on('SIGUSR2', () => { throw new Error('kaboom'); })`);
    const { terminal } = await openSession({ env: { NODE_OPTIONS: `--import=data:text/javascript,${bomb}` } }, context);
    const tree = processTree(terminal.pid);
    process.kill(terminal.pid, 'SIGUSR2');
    expect(await terminal.exited).toMatchObject({ exitCode: 1 });
    expect(terminal.text()).toMatch(/codex-ink: kaboom\n +at /);
    expectRestored(terminal, /Ask Codex/);
    await context.expect.poll(() => stillRunning(tree)).toEqual([]);
  });

  test('Ctrl+Z gives the shell its terminal, fg takes it back, and Ctrl+D quits with the token use', async (context) => {
    const world = await openWorld({ steps: [[say('Hello.')]], env: { PS1: 'shell> ' } }, context);
    const terminal = openTerminal(['bash', '--norc', '--noediting'], world, context);
    terminal.press(`node '${CLI}' Hi\r`);
    await terminal.waitFor(/Hello\.\s+› Ask/);
    terminal.press(KEY.ctrl('z'));
    await terminal.waitFor(/Stopped[\s\S]*shell>$/);
    expect(terminal.modes().bracketedPasteMode).toBe(false);
    terminal.press('fg\r');
    await terminal.waitFor(/fg[\s\S]*› Ask Codex/);
    terminal.press(KEY.ctrl('d'));
    await terminal.waitFor(/Token usage: total=1,080[\s\S]*shell>$/);
  });
});

test.concurrent('the title follows the turn, and the bell rings only when unfocused', async (context) => {
  const { terminal, world } = await openSession(
    { steps: [[say('One.')], [gate('away'), say('Two.')]], prompt: 'Go' },
    context,
  );
  await terminal.waitFor(/One\.\s+› Ask/);
  expect(terminal.stats).toMatchObject({ bells: 0, title: 'demo' });
  terminal.press('\x1b[O');
  terminal.submit('Again');
  await context.expect.poll(() => terminal.stats.title).toBe('Working · demo');
  world.model.open('away');
  await context.expect.poll(() => terminal.stats.bells).toBe(1);
});

test.concurrent('Ctrl+L erases scrollback, but not during a turn', async (context) => {
  const { terminal, world } = await openSession({ steps: [[gate('held'), say('Old.')]], prompt: 'Go' }, context);
  await world.model.reached('held');
  terminal.press(KEY.ctrl('l'));
  await terminal.waitFor('Ctrl+L is disabled while a task is in progress.');
  world.model.open('held');
  await terminal.waitFor(/Old\.\s+› Ask/);
  terminal.press(KEY.ctrl('l'));
  await terminal.waitFor((screen) => !screen.includes('Old.') && screen.includes('directory:'));
  expect(terminal.stats.scrollbackWipes).toBe(1);
});

test.concurrent.for([
  ['16 colours', { env: { COLORTERM: '', TERM: 'xterm' } }, /[34]8;[25];/],
  ['NO_COLOR', { env: { NO_COLOR: '1' } }, /\x1b\[([\d;]*;)?(3\d|4\d|9\d)(;[\d;]*)?m/],
  ['animations off', { tui: 'animations = false' }, /\x1b7/],
  ['a light background', { background: 'light' }, /48;2;57;57;57|38;2;205;214;244/],
] as const)('with %s it keeps to what the terminal can show', async ([, options, unwanted], context) => {
  const steps = [[run('echo "hi" there')], [gate('held')]];
  const { terminal } = await openSession({ ...options, steps, prompt: 'Go' }, context);
  await terminal.waitFor(/Ran echo[\s\S]*esc to interrupt/);
  expect(terminal.raw).not.toMatch(unwanted);
});
