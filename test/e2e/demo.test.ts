import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { test } from 'vitest';
import { demoWorld, PROMPT } from '../../demo/script.js';
import { CLI, IS_OLDEST_CODEX, PROJECT, WITH_TSX } from '../support/paths.js';
import { openSession, openTerminal } from '../support/session.js';
import { KEY } from '../support/terminal.js';

const DEMO = [...WITH_TSX, path.join(PROJECT, 'demo/main.ts')];
const onTodaysCodex = test.skipIf(IS_OLDEST_CODEX).concurrent;

onTodaysCodex('without a terminal the demo prints its whole run', async ({ expect }) => {
  const { stdout, exitCode } = await execa(process.execPath, DEMO, { env: { FORCE_COLOR: undefined } });
  expect(stdout).toMatch(/Explored.*FAIL quantities.*Edited src\/cart.js.*ok {3}quantities.*tests pass/s);
  expect(exitCode).toBe(0);
});

onTodaysCodex('in a terminal the demo opens a session, and removes its files at the end', async (context) => {
  const env = { PATH: process.env.PATH ?? '', TERM: 'xterm-256color', CODEX_INK_DIST: path.dirname(CLI) };
  const terminal = openTerminal([process.execPath, ...DEMO], { cwd: PROJECT, env, cols: 400 }, context);
  await terminal.waitFor('Finding the cart code');
  terminal.press(KEY.esc);
  await terminal.waitFor('Conversation interrupted');
  terminal.submit('!echo "home=$HOME"');
  await terminal.waitFor(/home=\/.*\n/);
  const home = /home=(\/.*)/.exec(terminal.visible())?.[1] ?? '';
  context.expect(fs.existsSync(home)).toBe(true);
  await terminal.waitForGone('esc to interrupt');
  terminal.press(KEY.ctrl('d'));
  context.expect((await terminal.exited).exitCode).toBe(0);
  context.expect(fs.existsSync(home)).toBe(false);
});

onTodaysCodex(
  'the demo shows two agents at work, carries on after Esc, and then has an answer for more',
  async (context) => {
    const { terminal } = await openSession({ ...demoWorld(10), gatedSleep: true, prompt: PROMPT, rows: 100 }, context);
    await terminal.waitFor(/reviewer · Running sleep.*docs · Calling docs.lookup/s);
    terminal.press(KEY.esc);
    await terminal.waitFor('Conversation interrupted');
    terminal.submit('Go on');
    await terminal.waitFor(/Carrying on.*All three tests pass/s);
    // The Working row is hidden while an answer streams, so only the title tells that the turn has ended.
    await context.expect.poll(() => terminal.stats.title).not.toContain('Working');
    terminal.submit('Thanks');
    await terminal.waitFor('The fix is in.');
    context.expect(terminal.text().match(/Edited src\/cart.js/g)).toHaveLength(1);
  },
);
