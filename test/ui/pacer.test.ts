import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Pacer } from '../../src/ui/pacer.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** The fake times of the frames, when `ask` is called each millisecond. */
function framesFor(ask: (pacer: Pacer, at: number) => void): number[] {
  const frames: number[] = [];
  const pacer = new Pacer(() => frames.push(performance.now()));
  for (let at = 0; at < 400; at++) {
    ask(pacer, at);
    vi.advanceTimersByTime(1);
  }
  return frames;
}

test('a flow of events is drawn on the beat, and a lone one sooner', () => {
  expect(framesFor((pacer, at) => (at < 100 || at === 300) && pacer.onBeat())).toEqual([12, 67, 122, 312]);
});

test('an urgent frame does not wait for the beat', () => {
  expect(framesFor((pacer, at) => (at === 20 ? pacer.within(0) : at < 30 && pacer.onBeat()))).toEqual([12, 20, 67]);
});

test('a flow that comes in batches, each later than the beat, is drawn as each comes', () => {
  expect(framesFor((pacer, at) => at < 300 && at % 70 === 0 && pacer.onBeat())).toEqual([12, 70, 140, 210, 280]);
});
