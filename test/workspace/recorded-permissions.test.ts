import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readRun } from '../../src/run-files/file.js';
import { restorePast } from '../../src/thread/restore.js';
import { recordedPermissions } from '../../src/workspace/recorded-permissions.js';

function rolloutOf(...records: object[]): string {
  const folder = mkdtempSync(path.join(tmpdir(), 'rollout-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const all = [{ type: 'session_meta', payload: { id: 'thread', cwd: '/repo' } }, ...records];
  writeFileSync(path.join(folder, 'rollout.jsonl'), all.map((record) => `${JSON.stringify(record)}\n`).join(''));
  return path.join(folder, 'rollout.jsonl');
}

function event(type: string, fields: object = {}): object {
  return { type: 'event_msg', payload: { type, ...fields } };
}

function context(sandbox_policy: object): object {
  return { type: 'turn_context', payload: { approval_policy: 'never', sandbox_policy } };
}

function writing(...paths: string[]): object {
  const entries = paths.map((path) => ({ access: 'write', path: { type: 'path', path } }));
  const permission_profile = { type: 'managed', file_system: { entries }, network: 'restricted' };
  return event('thread_settings_applied', { thread_settings: { approval_policy: 'untrusted', permission_profile } });
}

describe('the permissions of a saved thread', () => {
  const full = context({ type: 'danger-full-access' });
  const readOnly = { type: 'readOnly', networkAccess: false };
  const workspace = { type: 'workspaceWrite', networkAccess: false, writableRoots: ['/data'] };

  it.each([
    ['none recorded', [], readOnly],
    ['an unknown sandbox', [context({ type: 'future' })], readOnly],
    ['a later, narrower turn', [full, context({ type: 'workspace-write', writable_roots: ['/data'] })], workspace],
    ['a change after the last turn', [full, writing('/repo', '/data')], { ...workspace, excludeSlashTmp: true }],
    ['a profile that cannot write to its folder', [full, writing('/data')], readOnly],
    ['a message that quotes a record', [event('user_message', { message: JSON.stringify(full) })], readOnly],
    [
      'a long last turn',
      [full, event('agent_message', { message: 'x'.repeat(2 ** 21) })],
      { type: 'dangerFullAccess' },
    ],
  ])('with %s', async (_name, records, expected) => {
    expect((await recordedPermissions(rolloutOf(...records), '/repo')).sandboxPolicy).toMatchObject(expected);
  });
});

it('saved history leaves out the turns that were rolled back', async () => {
  const turn = (message: string): object[] => [
    event('task_started', { turn_id: message }),
    event('user_message', { message }),
    event('agent_message', { message: `Heard ${message}` }),
    event('task_complete', { turn_id: message }),
  ];
  const rollback = event('thread_rolled_back', { num_turns: 2 });
  const { cells } = await restorePast(readRun(rolloutOf(...['a', 'b', 'c'].flatMap(turn), rollback, ...turn('d'))));
  expect(cells.map((cell) => ('text' in cell ? cell.text : cell.kind))).toEqual(['a', 'Heard a', 'd', 'Heard d']);
});
