import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'vitest';
import { answer } from '../support/answer.js';
import { openSession } from '../support/session.js';
import { call, gate, mcp, patch, promptsIn, run, say } from '../support/steps.js';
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
  terminal.press(KEY.end);
  await terminal.waitFor(/ touch ran\n[\s\S]*↑\d+ more rows/);
  expect(exists('ran')).toBe(false);
  await answer(terminal, 'Yes, proceed', 'y');

  await terminal.waitFor(/following edits\?\n\n {2}Add hello.txt \(\+1 -0\)\n {2}│ {4}1 \+hello/);
  expect([exists('ran'), exists('hello.txt')]).toEqual([true, false]);
  await answer(terminal, 'Yes, proceed', KEY.enter);
  await answer(terminal, /run tool "lookup"\?\n {2}│ query: styling/, '1');

  await terminal.waitFor('$ rm notes.txt');
  terminal.press(KEY.ctrl('c'));
  await terminal.waitFor('Conversation interrupted');
  expect([exists('hello.txt'), exists('notes.txt')]).toEqual([true, true]);
  expect(terminal.text()).toContain('Found 2 pages about styling');
  expect(terminal.text()).toContain('✗ You canceled the request to run rm notes.txt');
});

const ASKING = { approval: 'on-request', sandbox: 'read-only', prompt: 'Go' } as const;
const REMOVE = [[gate('ask'), run('rm notes.txt', ESCALATE)], [say('Finished.')]];

test.concurrent('a reason can neither hide the command nor draw another', async (context) => {
  const justification = `List the files?\n\n$ ls -la${'\n'.repeat(16)}.`;
  const steps = [[run('x=notes.txt\nrm $x', { ...ESCALATE, justification })]];
  const { terminal } = await openSession({ ...ASKING, steps, cols: 80, rows: 24 }, context);
  await terminal.waitFor('Yes, proceed');
  context.expect(terminal.visible()).toContain('  $ x=notes.txt\n  │ rm $x\n\n  Reason: List the files? $ ls -la .\n');
});

test.concurrent('a sentence goes on into the draft, and the dialog can be answered beside it', async (context) => {
  const { terminal, world } = await openSession({ ...ASKING, steps: REMOVE }, context);
  await terminal.waitFor('Working');
  await terminal.type('hold on, ');
  world.model.open('ask');
  await answer(terminal, 'keys go to your draft', 'y');
  await terminal.type('es keep the notes');
  await terminal.waitFor(/\$ rm notes.txt[\s\S]*› hold on, yes keep the notes/);
  context.expect(existsSync(path.join(world.cwd, 'notes.txt'))).toBe(true);
  await answer(terminal, 'shift + tab to answer', KEY.shiftTab, 'y');
  await terminal.waitFor(/Finished\.[\s\S]*› hold on, yes keep the notes/);
  context.expect(existsSync(path.join(world.cwd, 'notes.txt'))).toBe(false);
});

test.concurrent('words and pastes begin a draft, and a lasting grant takes Enter', async (context) => {
  const { expect } = context;
  const { terminal, world } = await openSession({ ...ASKING, steps: REMOVE }, context);
  const rules = path.join(world.codexHome, 'rules/default.rules');
  world.model.open('ask');
  for (const words of ['yes keep the notes', 'please wait', 'no, wait', '1 moment']) {
    await answer(terminal, /May I\?[\s\S]*enter to confirm/, words);
    await terminal.waitFor(`› ${words}`);
    terminal.press(KEY.ctrl('u'));
  }
  await answer(terminal, /May I\?[\s\S]*enter to confirm/, 'p');
  await terminal.waitFor(/› 2\. Yes, and don't ask[\s\S]*will be remembered/);
  expect([existsSync(rules), existsSync(path.join(world.cwd, 'notes.txt'))]).toEqual([false, true]);
  await answer(terminal, 'will be remembered', KEY.enter);
  await terminal.waitFor('Finished.');
  expect(readFileSync(rules, 'utf8')).toContain('"rm"');
});

test.concurrent('the Enter after the editor sends the message', async (context) => {
  const env = { EDITOR: 'sh ../editor' };
  const { terminal, world } = await openSession({ ...ASKING, steps: REMOVE, env, gatedSleep: true }, context);
  writeFileSync(path.join(world.root, 'editor'), 'echo editing; sleep 1; echo "delete nothing" > "$1"');
  await terminal.waitFor('Working');
  terminal.press(KEY.ctrl('g'));
  await terminal.waitFor('editing');
  world.model.open('ask');
  await context.expect.poll(() => readFileSync(world.rollouts()[0] ?? '', 'utf8')).toContain('rm notes.txt');
  world.wake(1);
  await answer(terminal, /May I\?[\s\S]*› delete nothing/, KEY.enter);
  await terminal.waitForGone('keys go to your draft');
  await answer(terminal, 'May I?', KEY.esc);
  await terminal.waitFor('You canceled the request');
  context.expect(existsSync(path.join(world.cwd, 'notes.txt'))).toBe(true);
});

test.concurrent('permissions are shown as Codex asks for them, alone or with a command', async (context) => {
  const permissions = { network: { enabled: true }, file_system: { write: ['.'] } };
  const extra = { sandbox_permissions: 'with_additional_permissions', additional_permissions: permissions };
  const { terminal, world } = await openSession(
    {
      ...ASKING,
      june: true,
      features: 'request_permissions_tool = true\nexec_permission_approvals = true',
      steps: [
        [run('touch one', extra)],
        [call('request_permissions', { permissions })],
        [run('touch two')],
        [say('Finished.')],
      ],
    },
    context,
  );
  await answer(terminal, /\$ touch one\s+Permission rule: network; write/, 'y');
  await answer(terminal, /these permissions\?\s+Permission rule: network; write/, 'y');
  await terminal.waitFor('Finished.');
  context.expect(['one', 'two'].filter((name) => !existsSync(path.join(world.cwd, name)))).toEqual([]);
});

test.concurrent("an MCP server's form is filled in and returned to it", async (context) => {
  const steps = [[mcp('lookup', 'ask me')], [say('Finished.')]];
  const { terminal } = await openSession({ ...ASKING, config: mcpConfig(), steps }, context);
  await answer(terminal, /Field 1\/1 from docs.*\n {2}│ Which topic\?\n {2}│ topic/, 'yes', KEY.enter);
  await terminal.waitFor('Found 2 pages about yes');
});

test.concurrent('Plan mode asks its questions, proposes a plan and hands it to a fresh thread', async (context) => {
  const { expect } = context;
  const options = ['Parser', 'Renderer'].map((label) => ({ label, description: 'Start here.' }));
  const ask = call('request_user_input', { questions: [{ id: 'q', header: 'Q', question: 'Which part?', options }] });
  const steps = [[ask], [say('<proposed_plan>\n1. Fix the renderer\n</proposed_plan>')], [say('Implemented.')], [ask]];
  const { terminal, world } = await openSession({ steps }, context);
  const { requests } = world.model;

  terminal.submit('/plan Plan it');
  await answer(terminal, 'Question 1/1', KEY.down);
  terminal.submit('and quickly');
  await terminal.waitFor('Implement this plan?');
  expect(requests[0]?.reasoning?.effort).toBe('medium');
  expect(requests[1]?.input.at(-1)?.output).toBe('{"answers":{"q":{"answers":["Renderer","user_note: and quickly"]}}}');

  await answer(terminal, 'Implement this plan?', '2');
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
