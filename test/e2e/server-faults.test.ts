import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { count } from '../support/counting.js';
import { processTree, stillRunning } from '../support/processes.js';
import { openPuppet } from '../support/puppet.js';
import { openCli, openSession, openWorld } from '../support/session.js';
import { gate, promptsIn, run, say } from '../support/steps.js';
import { KEY } from '../support/terminal.js';
import { writeFiles } from '../support/world.js';

const command = (id: string, more: object) => ({ item: { type: 'commandExecution', id, command: id, ...more } });
const turnEnd = { turn: { id: 'turn', status: 'completed' } };

test('when Codex dies mid-turn, it is told, nothing typed is lost, and the thread carries on as it was', async () => {
  const steps = [[gate('never')], [run('touch proof')], [say('Back again.')]];
  const { terminal, world } = await openSession({ steps, args: ['-s', 'read-only'], prompt: 'First prompt' });
  await world.model.reached('never');
  terminal.paste('Queued prompt');
  terminal.press(KEY.tab);
  terminal.paste('Draft');
  await terminal.waitFor('› Draft');
  process.kill(processTree(terminal.pid).find(({ command }) => command.includes('app-server'))?.pid ?? NaN, 'SIGKILL');
  await terminal.waitFor('Reconnected');
  expect(terminal.text()).toContain('■ Codex exited (SIGKILL)');
  expect(terminal.visible()).toMatch(/› Queued prompt\n {2}Draft/);
  expect(terminal.visible()).not.toContain('esc to interrupt');

  terminal.press(KEY.enter);
  await terminal.waitFor('Back again.');
  expect(world.model.requests.map(promptsIn).at(-1)).toEqual(['First prompt', 'Queued prompt\nDraft']);
  expect(readdirSync(world.cwd)).not.toContain('proof');
});

test('a refused interrupt is told, and the turn is still shown as running', async () => {
  const { terminal, replies, startTurn } = await openPuppet();
  replies.set('turn/interrupt', { error: { message: 'not now' } });
  await startTurn();
  terminal.press(KEY.esc);
  await terminal.waitFor(/did not stop the turn: not now[\s\S]*esc to interrupt/);
  expect(terminal.text()).not.toContain('Conversation interrupted');
});

test('with Codex hung, keys echo, nothing is claimed, and Ctrl+C leaves no process', async () => {
  const { terminal, replies, startTurn } = await openPuppet();
  await startTurn();
  replies.clear();
  terminal.press(KEY.esc);
  await terminal.waitFor('Interrupting');
  terminal.paste('still here');
  await terminal.waitFor('› still here');
  const tree = processTree(terminal.pid);
  terminal.press(KEY.ctrl('c').repeat(2));
  await terminal.exited;
  expect(terminal.text()).not.toContain('Conversation interrupted');
  expect(stillRunning(tree)).toEqual([]);
});

test('a refused prompt goes back to the composer', async () => {
  const { terminal, replies } = await openPuppet();
  replies.set('turn/start', { error: { message: 'over quota' } });
  terminal.submit('Precious words');
  await terminal.waitFor(/■ over quota\s+› Precious words/);
});

test('a prompt too long for Codex is not printed, and is still in the composer', async () => {
  const { terminal } = await openSession({ prompt: 'word\n'.repeat(250_000) });
  await terminal.waitFor(/exceeds the maximum length.*\s+› \[Pasted Content \d+ chars]/);
  expect(terminal.text()).not.toContain('word\n');
});

test('a patch that the user refuses reads as declined, though Codex reports no end for it', async () => {
  const { terminal, notify, received, startTurn } = await openPuppet();
  await startTurn();
  const changes = [{ path: 'a.txt', kind: { type: 'add' }, diff: 'a' }];
  notify('item/started', { item: { type: 'fileChange', id: 'patch', changes } });
  notify('item/fileChange/requestApproval', { itemId: 'patch' }, 'approval');
  await terminal.waitFor('following edits');
  terminal.press(KEY.esc);
  await expect.poll(() => received.find(({ id }) => id === 'approval')?.result).toEqual({ decision: 'cancel' });
  notify('serverRequest/resolved', { requestId: 'approval' });
  notify('turn/completed', { turn: { id: 'turn', status: 'interrupted' } });
  await terminal.waitFor(/Go\s+• Declined patch\s+└ a.txt\s+■ Conversation interrupted/);
});

test('repeated, late, foreign, unknown and broken messages leave each call shown once', async () => {
  const { terminal, notify, write, received, startTurn } = await openPuppet({ rows: 60 });
  await startTurn();
  const done = { status: 'completed', exitCode: 0 };
  notify('item/completed', command('early', done));
  notify('item/started', command('early', {}));
  notify('item/completed', command('early', done));
  write('not json\n[1]\n{"method":"item/started","params":7}\n');
  notify('item/completed', { threadId: 'child', ...command('foreign', done) });
  notify('turn/completed', { threadId: 'child', turn: { id: 'other', status: 'completed' } });
  notify('item/completed', { item: { type: 'teleport', id: 'x' } });
  notify('item/novel/request', {}, 'novel');
  await terminal.waitFor(/item\/novel\/request[\s\S]*esc to interrupt/);
  notify('turn/completed', turnEnd);
  notify('item/completed', command('tardy', done));
  notify('turn/completed', turnEnd);
  await terminal.waitFor('Ran tardy');

  const parts = ['early', 'tardy', 'teleport', 'foreign', 'esc to interrupt'];
  expect(parts.map((part) => count(terminal.text(), part))).toEqual([1, 1, 1, 0, 0]);
  await expect.poll(() => received.filter(({ id }) => id === 'novel')).toMatchObject([{ error: { code: -32601 } }]);
});

test('a hang-up answers no approval', async () => {
  const { terminal, notify, received, startTurn } = await openPuppet();
  await startTurn();
  notify('item/started', command('rm', {}));
  notify('item/commandExecution/requestApproval', { itemId: 'rm', command: 'rm -r build' }, 'approval');
  await terminal.waitFor('Would you like to run');
  process.kill(terminal.pid, 'SIGHUP');
  await terminal.exited;
  expect(received.filter(({ id }) => id === 'approval')).toEqual([]);
  expect(terminal.text()).toContain('Unfinished rm');
});

test('when the terminal is really gone, it exits as hung up and does not abort', async () => {
  const { terminal, startTurn } = await openPuppet();
  await startTurn();
  terminal.hangUp();
  expect(await terminal.exited).toEqual({ exitCode: 129, signal: 0 });
});

test('no foreign string acts on the terminal', async () => {
  const { terminal, notify, startTurn } = await openPuppet({ rows: 80 });
  const evil = 'a\x1b]52;c;aGk=\x07\x1b[3J\x9b3J\x1b]0;owned\x07\u202e\x07z';
  await startTurn();
  notify('thread/name/updated', { threadName: evil });
  notify('warning', { message: evil });
  notify('item/reasoning/summaryTextDelta', { itemId: 'r', delta: `**${evil}**` });
  for (const item of [
    { type: 'commandExecution', command: evil, aggregatedOutput: evil, exitCode: 1 },
    { type: 'fileChange', changes: [{ path: evil, kind: { type: 'add' }, diff: evil }] },
    { type: 'mcpToolCall', server: evil, tool: evil, result: { content: [{ type: 'text', text: evil }] } },
    { type: 'webSearch', query: evil },
    { type: 'agentMessage', text: `${evil} [${evil}](${evil}) &#27;[3J\n\n\`\`\`${evil}\n${evil}\n\`\`\`` },
    { type: evil },
  ]) {
    notify('item/completed', { item: { id: item.type, ...item } });
  }
  notify('item/commandExecution/requestApproval', { itemId: 'c', command: `echo '${evil}'`, reason: evil }, 1);
  await terminal.waitFor('Press enter to confirm');
  expect(terminal.stats).toMatchObject({ scrollbackWipes: 0, bells: 0, clipboard: [] });
  expect(terminal.stats.title).toContain('az');
  expect(terminal.raw).not.toMatch(/[\x80-\x9f\u202e]|\x1b]0;owned/);
});

test('a silent start says what it waits for, and what was typed before it failed is printed and saved', async () => {
  const world = await openWorld();
  writeFiles(world.root, { 'bin/codex': '#!/bin/sh\nuntil [ -e "$HOME/fail" ]; do sleep 0.05; done\nexit 1\n' }, 0o755);
  const terminal = openCli(world, []);
  await terminal.waitFor('Starting Codex');
  terminal.submit('A careful prompt');
  terminal.paste('A draft');
  await terminal.waitFor('› A draft');
  writeFiles(world.root, { fail: '' });
  expect((await terminal.exited).exitCode).toBe(2);
  expect(terminal.text()).toMatch(/This was not sent:\nA careful prompt\nA draft\ncodex-ink: Codex exited/);
  expect(readFileSync(`${world.codexHome}/history.jsonl`, 'utf8')).toMatch(/A careful prompt.*\n.*A draft/);
});
