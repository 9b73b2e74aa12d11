import fs from 'node:fs';
import { expect, test } from 'vitest';
import { readRun } from '../../src/run-files/file.js';
import { findLastRun, findRun } from '../../src/run-files/find-run.js';
import { readTail } from '../../src/run-files/tail.js';
import { writeFiles } from '../support/world.js';
import * as runs from './runs.js';

const { collect, DONE, endTurn, jsonl, message, meta, OPENING, openTurn, scratchFile, scratchHome } = runs;
const { textsOf, threadId, writeRollout } = runs;

test('a compressed file is recognised by its content', async () => {
  const file = scratchFile(Buffer.concat([jsonl(...OPENING), jsonl(message('Packed'), DONE)].map(runs.zstdFrame)));
  expect(textsOf(await collect(readRun(file)))).toEqual(['Packed']);
});

test('a damaged record is reported, but not stderr or a last line that was cut short', async () => {
  const file = scratchFile(`${jsonl(...OPENING)}ERROR x\n{"type":"item.com\n${jsonl(message('After'))}{"type":"tu`);
  expect(textsOf(await collect(readRun(file)))).toEqual(['Skipped a line that is not valid JSON.', 'After']);
});

test('records are found after a prefix, and after the half line of a run that was killed', async () => {
  const stamped = jsonl(...OPENING, message('One')).replace(/^\{/gm, '2026-07-10T09:00:00Z {');
  const events = await collect(readRun(scratchFile(`${stamped}{"type":"item.com${jsonl(...OPENING, message('Two'))}`)));
  expect(textsOf(events)).toEqual(['One', 'Two']);
  expect(events.filter(({ type }) => type === 'turnStarted')).toHaveLength(2);
});

test('a compressed file that is cut short is not called empty', async () => {
  const file = scratchFile(runs.zstdFrame(jsonl(...OPENING)).subarray(0, 30));
  await expect(collect(readRun(file))).rejects.toThrow(/Cannot read .*unexpected EOF/);
});

test.each([
  ['text', 'y\n'],
  ['JSON', '{"level":"info"}\n'],
])('endless %s is refused', async (_, unit) => {
  async function* endless(): AsyncGenerator<Buffer> {
    for (;;) yield Buffer.from(unit.repeat(1000));
  }
  await expect(collect(readRun(endless()))).rejects.toThrow(/is not a Codex run/);
});

test('a fork starts with as much of its parent as it was given', async () => {
  const home = scratchHome();
  const shared = jsonl(meta(threadId(1)), ...openTurn(1, 'First'), ...endTurn(1, 'One'));
  writeRollout(home, threadId(1), shared + jsonl(...openTurn(10, 'Later')));
  const fork = (base: number): string => {
    const history_base = { thread_id: threadId(base), end_byte_offset: shared.length };
    return writeRollout(home, threadId(2), jsonl(meta(threadId(2), { history_base }), ...openTurn(20, 'Forked')));
  };
  expect(textsOf(await collect(readRun(fork(1))))).toEqual(['First', 'One', 'Forked']);
  expect(textsOf(await collect(readRun(fork(9))))).toEqual([expect.stringContaining('not on this machine'), 'Forked']);
});

test.each(['utf8', 'utf16le'] as const)('the end of a %s file can be read from any offset', async (encoding) => {
  const start = Buffer.from(`\ufeff${jsonl(meta(threadId(1)), ...openTurn(1, 'Early'))}`, encoding);
  const file = scratchFile(Buffer.concat([start, Buffer.from(jsonl(...endTurn(1, 'Late')), encoding)]));
  for (const back of [5, 6, 50]) {
    const events = await collect((await readTail(file, start.length - back)).events);
    expect(events[0]).toMatchObject({ type: 'session', info: { cwd: '/shop' } });
    expect(events[1]).toEqual({ type: 'turnStarted' });
    expect(textsOf(events)).toEqual(['Late']);
  }
});

test('a run is found by its id or its name', () => {
  const home = scratchHome();
  const file = writeRollout(home, threadId(1), jsonl(meta(threadId(1))));
  writeFiles(home, { 'session_index.jsonl': jsonl({ id: threadId(1), thread_name: 'checkout' }) });
  expect([findRun(threadId(1).toUpperCase()), findRun('checkout')]).toEqual([file, file]);
  expect(() => findRun('2026')).toThrow(/No such file, and no thread/);
});

test('the last run is the newest of this folder that is not a sub-agent', async () => {
  const home = scratchHome();
  const spawned = { subagent: { thread_spawn: { parent_thread_id: threadId(1) } } };
  const metas = [{ cwd: home }, { cwd: home }, { cwd: home, source: spawned }, { cwd: '/' }];
  const files = metas.map((more, n) =>
    writeRollout(home, threadId(n), jsonl(meta(threadId(n), more)), new Date(n * 1000)),
  );
  writeRollout(home, threadId(9), 'damaged');
  expect(await findLastRun(home)).toBe(files[1]);
  fs.mkdirSync(`${home}/other`);
  await expect(findLastRun(`${home}/other`)).rejects.toThrow(/No run was made in/);
});

test('a huge text keeps its ends, and says how much is missing', async () => {
  const huge = `Start ${'x'.repeat(12 * 2 ** 20 - 10)} end`;
  const [text = ''] = textsOf(await collect(readRun(scratchFile(jsonl(...OPENING, message(huge))))));
  expect(text.replace(/x+/g, 'x')).toBe(`Start x\n… ${10 * 2 ** 20} characters not kept …\nx end`);
});

test('endless zeros are refused, but a hole before a run is not', async () => {
  const zeros = Buffer.alloc(2 ** 20);
  async function* endless(): AsyncGenerator<Buffer> {
    for (;;) yield zeros;
  }
  await expect(collect(readRun(endless()))).rejects.toThrow(/binary data/);
  const holed = scratchFile(zeros + jsonl(message('Hi')));
  expect(textsOf(await collect(readRun(holed)))).toEqual(['Hi']);
});

test('a rollout pairs any number of open calls with their outputs', async () => {
  const serials = Array.from({ length: 600 }, (_, n) => n);
  const file = scratchFile(
    jsonl(
      meta(threadId(1)),
      ...serials.flatMap((n) => openTurn(n, '').slice(2)),
      ...serials.flatMap((n) => endTurn(n, '').slice(0, 1)),
    ),
  );
  expect((await collect(readRun(file))).filter(({ type }) => type === 'itemCompleted')).toHaveLength(600);
});

test('a record that another tool wrote again, with spaces, is found after a prefix', async () => {
  const file = scratchFile(`[job] ${jsonl(message('Hi')).replaceAll('":', '": ')}`);
  expect(textsOf(await collect(readRun(file)))).toEqual(['Hi']);
});
