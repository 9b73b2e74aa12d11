import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { gathering } from '../../src/codex/transports/gather.js';

const DELTA = '{"method":"item/agentMessage/delta"}';
const OTHER = '{"method":"item/completed"}';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A connection that is read each millisecond unless it is paused, on a fake clock. */
function connection() {
  const waiting: { text: string; at: number }[] = [];
  const delays: number[] = [];
  const heard: string[] = [];
  const sent: string[] = [];
  const state = { isPaused: false, reads: 0, mostWaiting: 0 };
  let deliver = (_text: string) => {};
  const transport = gathering(
    {
      listen(listener) {
        deliver = listener.message;
      },
      send: (text) => sent.push(text),
      close() {},
    },
    { pause: () => (state.isPaused = true), resume: () => (state.isPaused = false) },
  );
  transport.listen({ message: (text) => heard.push(text), messageTooLong() {}, closed() {} });

  function run(ms: number, write: (at: number) => string[] = () => []) {
    for (let at = 0; at < ms; at++) {
      waiting.push(...write(at).map((text) => ({ text, at: Date.now() })));
      state.mostWaiting = Math.max(state.mostWaiting, waiting.length);
      if (!state.isPaused && waiting.length > 0) state.reads++;
      for (const message of state.isPaused ? [] : waiting.splice(0)) {
        delays.push(Date.now() - message.at);
        deliver(message.text);
      }
      vi.advanceTimersByTime(1);
    }
  }
  return { transport, state, delays, heard, sent, run };
}

test('a long stream is read about once a frame, whole and in order', () => {
  const { state, delays, heard, run } = connection();
  run(5000, (at) => [DELTA + at]);
  run(100);
  expect(heard).toEqual(Array.from({ length: 5000 }, (_, at) => DELTA + at));
  expect(state.reads).toBeLessThan(100);
  expect(Math.max(...delays)).toBeLessThanOrEqual(65);
});

test.each([1, 10, 50, 100])('the end of %i ms of text waits for less than half as long again', (ms) => {
  const { delays, heard, run } = connection();
  run(ms + 100, (at) => (at < ms ? [DELTA] : at === ms ? [OTHER] : []));
  expect(heard.at(-1)).toBe(OTHER);
  expect(delays.at(-1)).toBeLessThanOrEqual(ms / 2);
});

test('a request ends the rest, so that its reply does not wait', () => {
  const { transport, state, delays, sent, run } = connection();
  run(1000, () => [DELTA]);
  expect(state.isPaused).toBe(true);
  transport.send('interrupt');
  run(5, (at) => [at === 2 ? OTHER : DELTA]);
  expect(sent).toEqual(['interrupt']);
  expect(Math.max(...delays.slice(-3))).toBeLessThanOrEqual(2);
});

test('in a flood the rests stay too short for the pipe to fill', () => {
  const { state, run } = connection();
  run(1000, () => Array(10).fill(DELTA.padEnd(250)));
  expect(state.mostWaiting).toBeLessThanOrEqual(120);
  expect(state.reads).toBeLessThan(300);
});

test('nothing but text is ever left to gather', () => {
  const { delays, run } = connection();
  run(200, () => [OTHER]);
  expect(delays).toEqual(Array(200).fill(0));
});
