import { PassThrough } from 'node:stream';
import { expect, onTestFinished, test, vi } from 'vitest';
import { gathering } from '../../src/codex/transports/gather.js';

const DELTA = '{"method":"item/agentMessage/delta"}';

/** Writes one piece, and says whether the reader then stops to let more gather. */
async function afterWriting(piece: string) {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const stream = new PassThrough();
  const read: string[] = [];
  stream.setEncoding('utf8').on(
    'data',
    gathering(stream, (text) => read.push(text)),
  );
  stream.write(piece);
  await settled();
  return { stream, read };
}

async function settled() {
  for (const _ of [1, 2]) await new Promise(setImmediate);
}

test('a trickle gathers, and all of it is then read in order', async () => {
  const { stream, read } = await afterWriting(DELTA);
  stream.write('b');
  stream.write('c');
  await settled();
  expect(read).toEqual([DELTA]);
  vi.runOnlyPendingTimers();
  await settled();
  expect(read.join('')).toBe(`${DELTA}bc`);
});

test('a flood, and anything that is not a trickle, never waits', async () => {
  expect((await afterWriting(DELTA.padEnd(20_000))).stream.isPaused()).toBe(false);
  expect((await afterWriting('{"method":"item/completed"}')).stream.isPaused()).toBe(false);
});
