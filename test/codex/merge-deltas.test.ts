import { expect, test } from 'vitest';
import { mergingDeltas } from '../../src/codex/merge-deltas.js';

const delta = (threadId: string, delta: string) => ({
  method: 'item/agentMessage/delta',
  params: { threadId, itemId: 'same', delta },
});

test('pieces are joined by thread, and come before whatever followed them', async () => {
  const received: unknown[] = [];
  const { push } = mergingDeltas((message) => received.push(message));
  const reply = { id: 1, result: {} };
  for (const message of [delta('a', '1'), delta('b', 'x'), delta('a', '2'), reply, delta('a', '3')]) push(message);
  expect(received).toEqual([delta('a', '12'), delta('b', 'x'), reply]);
  await new Promise(setImmediate);
  expect(received.slice(3)).toEqual([delta('a', '3')]);
});
