import { PassThrough } from 'node:stream';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readInBatches } from '../../src/codex/transports/gather.js';

/** Writes one piece, and says whether the reader then stops to let more gather. */
async function afterWriting(piece: string, trickling: boolean) {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const stream = new PassThrough();
  const read: string[] = [];
  readInBatches(
    stream,
    (text) => read.push(text),
    () => trickling,
  );
  stream.write(piece);
  await settled();
  return { stream, read };
}

async function settled() {
  for (const _ of [1, 2]) await new Promise(setImmediate);
}

test('a trickle gathers, and all of it is then read in order', async () => {
  const { stream, read } = await afterWriting('a', true);
  stream.write('b');
  stream.write('c');
  await settled();
  expect(read).toEqual(['a']);
  vi.runOnlyPendingTimers();
  await settled();
  expect(read.join('')).toBe('abc');
});

test('a flood, and anything that is not a trickle, never waits', async () => {
  expect((await afterWriting('a'.repeat(20_000), true)).stream.isPaused()).toBe(false);
  expect((await afterWriting('a', false)).stream.isPaused()).toBe(false);
});
