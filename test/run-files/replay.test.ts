import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { Event } from '../../src/protocol/event.js';
import { replaySource } from '../../src/run-files/replay.js';
import type { Source } from '../../src/run-files/source.js';
import { collect, textsOf } from './runs.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const start = (at?: number): Event => ({ type: 'turnStarted', at });
const say = (text: string, at?: number): Event => ({ type: 'notice', level: 'info', text, at });

function play(recorded: Event[], speed = 1): { source: Source; after(ms: number): Promise<string> } {
  async function* events(): AsyncGenerator<Event[]> {
    yield recorded;
  }
  const source = replaySource({ events: events(), now: () => undefined, close: async () => {} }, speed);
  const seen: Event[] = [];
  void collect(source.events, seen);
  return { source, after: (ms) => vi.advanceTimersByTimeAsync(ms).then(() => textsOf(seen).join('')) };
}

test('it keeps real timing, and runs the clock faster through a long gap', async () => {
  const { source, after } = play([start(0), say('a', 1000), say('b', 3_601_000)]);
  expect([await after(999), source.now(), await after(1)]).toEqual(['', 999, 'a']);
  expect([await after(1000), source.now(), await after(1000)]).toEqual(['a', 1_801_000, 'ab']);
});

test('a run without times is paced evenly, and has no clock', async () => {
  const { source, after } = play([start(), say('a'), say('b')], 2);
  expect([await after(200), await after(200), source.now()]).toEqual(['a', 'ab', undefined]);
});

test('pause holds the clock, and a change of speed applies to what is left of a gap', async () => {
  const { source, after } = play([start(0), say('a', 1000)]);
  await after(400);
  source.playback?.togglePause();
  expect([await after(5000), source.now()]).toEqual(['', 400]);
  source.playback?.faster();
  source.playback?.togglePause();
  expect([await after(299), await after(1)]).toEqual(['', 'a']);
});

test('a step plays one event, and a skip plays to the next turn', async () => {
  const { source, after } = play([
    start(0),
    say('a', 900),
    say('b', 1800),
    say('c', 2700),
    start(3600),
    say('d', 4500),
  ]);
  await after(0);
  source.playback?.step();
  expect([await after(9000), source.playback?.paused]).toEqual(['a', true]);
  source.playback?.skipTurn();
  expect([await after(9000), source.now()]).toEqual(['abc', 3600]);
});
