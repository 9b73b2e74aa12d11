import fs from 'node:fs';
import { PassThrough } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import type { Event } from '../../src/protocol/event.js';
import { EMPTY_RUN } from '../../src/run/run.js';
import { updateAll } from '../../src/run/update.js';
import { stampArrivals } from '../../src/run-files/arrival.js';
import { readRun } from '../../src/run-files/file.js';
import { followSource } from '../../src/run-files/watched.js';
import { collect, command, DONE, jsonl, message, OPENING, scratchFile, textsOf } from './runs.js';

function follow(file: string): Event[] {
  const source = followSource(file);
  const events: Event[] = [];
  const reading = collect(source.events, events);
  onTestFinished(async () => {
    await source.close();
    await reading;
  });
  return events;
}

test('a file is followed from empty, through a line and a character written in halves', async () => {
  const file = scratchFile('');
  const events = follow(file);
  const bytes = Buffer.from(jsonl(...OPENING, message('One'), message('日本')).trimEnd());
  fs.appendFileSync(file, bytes.subarray(0, -5));
  await expect.poll(() => textsOf(events)).toEqual(['One']);
  fs.appendFileSync(file, bytes.subarray(-5));
  await expect.poll(() => textsOf(events)).toEqual(['One', '日本']);
});

test.each<[string, (file: string, text: string) => void]>([
  ['truncated', (file, text) => fs.writeFileSync(file, text)],
  ['rewritten at greater length', (file, text) => fs.writeFileSync(file, ' '.repeat(1000) + text)],
  [
    'replaced',
    (file, text) => {
      fs.writeFileSync(`${file}.new`, text);
      fs.renameSync(`${file}.new`, file);
    },
  ],
])('a file that is %s is read again, though its ids repeat', async (_, rewrite) => {
  const file = scratchFile(jsonl(...OPENING, message('Same'), command('make'), command('make test')));
  const events = follow(file);
  await expect.poll(() => textsOf(events)).toEqual(['Same']);
  rewrite(file, jsonl(...OPENING, message('Same'), DONE));
  await expect.poll(() => updateAll(EMPTY_RUN, events).run.outcome).toBe('completed');
  expect(updateAll(EMPTY_RUN, events).committed).toMatchObject([
    { text: 'Same' },
    { status: 'unfinished' },
    { status: 'unfinished' },
    { text: expect.stringContaining('truncated or replaced') },
    { text: 'Same' },
  ]);
});

test('a large file starts near its end, in mid-turn, and says so', async () => {
  const file = scratchFile(jsonl(...OPENING, message('Early')));
  // A hole, which takes no time to write and would take long to read.
  fs.truncateSync(file, 2 ** 30);
  fs.appendFileSync(file, `\n${jsonl(message('Late'))}`);
  const events = follow(file);
  await expect.poll(() => textsOf(events)).toEqual([expect.stringContaining('first 1020 MB are not shown'), 'Late']);
  expect(updateAll(EMPTY_RUN, events).run.turn).toMatchObject({ startedAt: undefined });
});

test('a file that has long held something else is refused', async () => {
  const file = scratchFile('{"level":"info"}\n');
  fs.utimesSync(file, 1, 1);
  await expect(collect(followSource(file).events)).rejects.toThrow(/is not a Codex run/);
});

test('what a file held before it was followed gets no time', async () => {
  const events = follow(scratchFile(jsonl(...OPENING)));
  await expect.poll(() => events.map(({ type, at }) => at ?? type)).toEqual(['session', 'turnStarted']);
});

test('a live pipe gets times, and a recording sent down one does not', async () => {
  const pipe = new PassThrough();
  const live: Event[] = [];
  const reading = collect(stampArrivals(readRun(pipe), true), live);
  pipe.write(jsonl(...OPENING));
  await expect.poll(() => live).toHaveLength(2);
  pipe.end(jsonl(command('make', 'ok'), DONE));
  expect((await reading).filter(({ at }) => at === undefined)).toEqual([]);

  async function* recording(): AsyncGenerator<Event[]> {
    for (const { at: _, ...event } of live) yield [event];
  }
  expect((await collect(stampArrivals(recording(), true))).filter(({ at }) => at !== undefined)).toEqual([]);
});
