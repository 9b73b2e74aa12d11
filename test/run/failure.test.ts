import { expect, test } from 'vitest';
import { hasFailed } from '../../src/run/failure.js';
import { command, explore, failed } from '../view/cells.js';

test.each([
  ['make', 1, '', true],
  ['rg x', 1, '', false],
  ['cat a; rg x', 1, 'text', false],
  ['rg x nope', 2, '', true],
  ['cat nope && rg x', 1, 'cat: nope: No such file or directory', true],
  ['find nope -name x', 1, 'find: nope: No such file or directory', true],
])('%s with exit %i and output %j: %s', (script, exitCode, output, verdict) => {
  expect(hasFailed(failed(script, exitCode, output))).toBe(verdict);
  expect(hasFailed(explore(command('ls'), failed(script, exitCode, output)))).toBe(verdict);
});

test('a call that never ran to its end did not fail', () => {
  expect(hasFailed(command('make', '', { status: 'declined', exitCode: -1 }))).toBe(false);
  expect(hasFailed({ kind: 'patch', id: 'p', status: 'interrupted', changes: [] })).toBe(false);
  expect(hasFailed({ kind: 'patch', id: 'p', status: 'failed', changes: [] })).toBe(true);
});
