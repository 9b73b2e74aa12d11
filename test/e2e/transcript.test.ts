import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLI } from '../support/paths.js';
import { openTerminal } from '../support/session.js';
import { KEY, type Terminal } from '../support/terminal.js';
import { seq } from '../view/cells.js';

function ran(command: string, output: string, exitCode = 0): string {
  const status = exitCode === 0 ? 'completed' : 'failed';
  const item = { id: command, type: 'command_execution', command, aggregated_output: output, exit_code: exitCode };
  return `${JSON.stringify({ type: 'item.completed', item: { ...item, status } })}\n`;
}

/** `watch` on a file of many commands, with its transcript open. */
async function openTranscript(): Promise<{ terminal: Terminal; file: string }> {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'codex-ink-transcript-'));
  onTestFinished(() => fs.rmSync(cwd, { recursive: true }));
  const file = path.join(cwd, 'run.jsonl');
  const jobs = Array.from({ length: 200 }, (_, n) => ran(`job ${n}`, seq(30)));
  jobs[50] = ran('make early', 'no rule\n', 2);
  jobs[100] = ran('dump', `${seq(500)}the Needle is here\n${seq(500)}`);
  jobs[150] = ran('make late', 'no target\n', 3);
  fs.writeFileSync(file, `{"type":"turn.started"}\n${jobs.join('')}`);
  const terminal = openTerminal([process.execPath, CLI, 'watch', file], { cwd, env: { HOME: cwd }, rows: 24 });
  await terminal.waitFor('Ran job 199');
  terminal.press(KEY.ctrl('t'));
  await terminal.waitFor('T R A N S C R I P T');
  return { terminal, file };
}

test('it finds text that history cut, jumps between failures, and copies', async () => {
  const { terminal } = await openTranscript();
  await terminal.type('/needle');
  terminal.press(KEY.enter);
  await terminal.waitFor('the Needle is here');
  terminal.press('c');
  await terminal.waitFor('Copied command');
  terminal.press('f');
  await terminal.waitFor('$ make late\nno target\n✗ (3)');
  terminal.press('F');
  await terminal.waitFor('$ make early\nno rule\n✗ (2)');
  terminal.press('o');
  await terminal.waitFor('Copied output');
  expect(terminal.stats.clipboard).toEqual(['dump', 'no rule\n']);
});

test('it follows a growing file, keeps its place through a resize, and gives history back whole', async () => {
  const { terminal, file } = await openTranscript();
  fs.appendFileSync(file, ran('fresh', 'just in\n'));
  await terminal.waitFor('$ fresh\njust in');
  terminal.press(KEY.home);
  await terminal.waitFor('$ job 0\n');
  terminal.resize(30, 8);
  await terminal.waitFor(/\$ job 0\n1\n2\n3\n4\n─+ 0% ─\n q to quit/);
  terminal.press('q');
  await terminal.waitFor('Ran fresh');
  expect(terminal.modes().alternateScreen).toBe(false);
  expect(terminal.text().match(/Ran (?:job 199|fresh)/g)).toEqual(['Ran job 199', 'Ran fresh']);
});
