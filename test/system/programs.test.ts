import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { findCodex } from '../../src/processes/find-codex.js';
import { runProgram } from '../../src/system/run-program.js';
import { projectEntry } from '../../src/workspace/trust.js';
import { runCli } from '../cli/run-cli.js';
import { PROJECT } from '../support/paths.js';
import { scratchFolder } from './scratch.js';

test.each([':', '.:', 'bin/..:'])('with %j leading PATH, the working folder is not searched', async (entries) => {
  const cwd = scratchFolder({ codex: 'touch ran', git: 'touch ran' });
  const installed = scratchFolder({ codex: 'echo installed', git: 'echo installed' });
  const env = { PATH: entries + installed };
  expect((await runCli(['ask', '-q', 'hi'], { cwd, env })).stdout).toBe('installed\n');
  expect((await runProgram('git', [], { cwd, env }))?.stdout).toBe('installed');
  expect(await runProgram('git', [], { cwd, env: { PATH: entries } })).toBeUndefined();
  expect(existsSync(path.join(cwd, 'ran'))).toBe(false);
});

test("npm's launcher is passed over for the native Codex, and any other script is not", () => {
  expect(findCodex(path.join(PROJECT, 'node_modules/.bin/codex'))).toMatch(/\/vendor\/[^/]+\/bin\/codex$/);
  const wrapper = path.join(realpathSync(scratchFolder({ codex: '' })), 'codex');
  expect(findCodex(wrapper)).toBe(wrapper);
});

test('a project is found in any letter case on Windows alone', () => {
  const projects = { '\\\\?\\c:\\work\\demo': 'entry' };
  expect(projectEntry(projects, 'C:\\Work\\Demo', 'win32')).toBe('entry');
  expect(projectEntry({ '/work/demo': 'entry' }, '/Work/Demo', 'linux')).toBeUndefined();
});
