import { existsSync } from 'node:fs';
import path from 'node:path';
import { test } from 'vitest';
import { openSession } from '../support/session.js';
import { call, mcp, patch, promptsIn, run, say } from '../support/steps.js';
import { KEY } from '../support/terminal.js';
import { mcpConfig } from '../support/world.js';

const ESCALATE = { sandbox_permissions: 'require_escalated', justification: 'May I?' };

test.concurrent('only a key on the approval itself lets a command, a patch or a tool run', async (context) => {
  const { expect } = context;
  const script = [...Array.from({ length: 40 }, (_, line) => `: line ${line}`), 'touch ran'].join('\n');
  const { terminal, world } = await openSession(
    {
      approval: 'on-request',
      sandbox: 'read-only',
      config: `${mcpConfig()}\ndefault_tools_approval_mode = "prompt"`,
      prompt: 'Go',
      steps: [
        [run(script, ESCALATE)],
        [patch('*** Add File: hello.txt\n+hello')],
        [mcp('lookup', 'styling')],
        [run('rm notes.txt', ESCALATE)],
      ],
    },
    context,
  );
  const exists = (name: string): boolean => existsSync(path.join(world.cwd, name));

  await terminal.waitFor(/↓\d+ more rows/);
  terminal.paste('y\n1\n');
  terminal.press(KEY.end);
  await terminal.waitFor(/ touch ran\n[\s\S]*↑\d+ more rows/);
  expect(exists('ran')).toBe(false);
  terminal.press('y');

  await terminal.waitFor(/following edits\?\n\n {2}Add hello.txt \(\+1 -0\)\n {4}1 \+hello/);
  expect([exists('ran'), exists('hello.txt')]).toEqual([true, false]);
  terminal.press(KEY.enter);

  await terminal.waitFor(/run tool "lookup"\?\n\n {2}query: styling/);
  terminal.press('1');

  await terminal.waitFor('$ rm notes.txt');
  terminal.press(KEY.ctrl('c'));
  await terminal.waitFor('Conversation interrupted');
  expect([exists('hello.txt'), exists('notes.txt')]).toEqual([true, true]);
  expect(terminal.text()).toContain('Found 2 pages about styling');
  expect(terminal.text()).toContain('✗ You canceled the request to run rm notes.txt');
});

test.concurrent('Plan mode asks its questions, proposes a plan and hands it to a fresh thread', async (context) => {
  const { expect } = context;
  const options = ['Parser', 'Renderer'].map((label) => ({ label, description: 'Start here.' }));
  const ask = call('request_user_input', { questions: [{ id: 'q', header: 'Q', question: 'Which part?', options }] });
  const steps = [[ask], [say('<proposed_plan>\n1. Fix the renderer\n</proposed_plan>')], [say('Implemented.')], [ask]];
  const { terminal, world } = await openSession({ steps }, context);
  const { requests } = world.model;

  terminal.submit('/plan Plan it');
  await terminal.waitFor('Question 1/1');
  terminal.press(KEY.down);
  terminal.submit('and quickly');
  await terminal.waitFor('Implement this plan?');
  expect(requests[0]?.reasoning?.effort).toBe('medium');
  expect(requests[1]?.input.at(-1)?.output).toBe('{"answers":{"q":{"answers":["Renderer","user_note: and quickly"]}}}');

  terminal.press('2');
  await terminal.waitFor(/Implemented\.[\s\S]*context left/);
  await terminal.waitForGone('esc to interrupt');
  expect(requests.slice(2).flatMap(promptsIn)).toEqual([expect.stringContaining('1. Fix the renderer')]);
  expect(terminal.visible()).not.toContain('Plan mode (shift+tab');

  terminal.press(KEY.shiftTab);
  terminal.submit('Again');
  await terminal.waitFor('Question 1/1');
  terminal.press(KEY.esc);
  await terminal.waitFor('Conversation interrupted');
  expect(requests).toHaveLength(4);
});
