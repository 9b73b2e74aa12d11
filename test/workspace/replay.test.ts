import { expect, test } from 'vitest';
import { awaitedItems } from '../../src/workspace/replay.js';

const command = (id: string) => ({ type: 'commandExecution', id, status: 'inProgress' });
const turn = {
  id: 'turn',
  status: 'inProgress',
  items: [command('server'), { type: 'agentMessage', id: 'said' }, command('build')],
  startedAt: 0,
  completedAt: undefined,
  durationMs: undefined,
};

test('the model waits for a command until it has said something more', () => {
  expect([...awaitedItems(turn, [])]).toEqual(['build']);
  expect([...awaitedItems({ ...turn, status: 'completed' }, [])]).toEqual([]);
});

test('a command that starts while its thread is being joined is waited for, and is no background terminal', () => {
  const later = [
    { method: 'item/completed', params: { item: command('server') } },
    { method: 'item/started', params: { item: command('test') } },
  ];
  expect([...awaitedItems(turn, later)]).toEqual(['build', 'test']);
  expect([...awaitedItems(undefined, later)]).toEqual(['test']);
});
