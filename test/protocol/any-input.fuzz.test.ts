import fc from 'fast-check';
import { expect, test } from 'vitest';
import { detectDecoder } from '../../src/protocol/detect.js';
import type { Event } from '../../src/protocol/event.js';
import { createRolloutDecoder } from '../../src/protocol/rollout/decode.js';
import { readOutput } from '../../src/protocol/rollout/output.js';
import { FUZZ } from '../support/fuzz.js';
import { eventsOf, fixturesIn, outline, recordsOf } from './play.js';

const fixtures = ['codex-0.141.0', 'codex-0.177.4', 'more'].flatMap((folder) => [
  ...fixturesIn(folder, '.rollout.jsonl'),
  ...fixturesIn(folder, '.exec.jsonl'),
]);
const runs = fixtures.map((fixture) => recordsOf(fixture));

function completedIds(events: readonly Event[]): string[] {
  return events.flatMap((event) => (event.type === 'itemCompleted' ? [event.item.id] : []));
}

/** A copy in which the values that `isPicked` picks, at any depth, are `junk`. */
function damaged(value: unknown, isPicked: () => boolean, junk: unknown): unknown {
  if (isPicked()) return junk;
  if (Array.isArray(value)) return value.map((each) => damaged(each, isPicked, junk));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, damaged(each, isPicked, junk)]));
}

test('the kind of every recording is told from its first line', () => {
  expect(runs.map(([first]) => detectDecoder(first)?.kind)).toEqual(fixtures.map((name) => name.split('.').at(-2)));
});

test.each([
  null,
  [],
  'turn.started',
  { type: 'deck' },
  { id: 'a', msg: { type: { toString: 1 } } },
  { level: 'info', msg: 'up' },
  { type: 'error', message: 'x', pid: 1 },
  { id: 'a', timestamp: 'b' },
  { type: 'message', payload: {} },
])('%j is not from Codex', (record) => {
  expect(detectDecoder(record)).toBeUndefined();
});

test('no id is completed twice, even when a run is joined to itself', () => {
  for (const records of runs) {
    const ids = completedIds(eventsOf([...records, ...records]));
    expect(ids).toEqual([...new Set(ids)]);
  }
});

test('a rollout read from any line on shows no message that the whole does not', () => {
  const isMessage = (cell: string): boolean => /^(?:message|reasoning|plan) /.test(cell);
  for (const records of fixturesIn('codex-0.177.4', '.rollout.jsonl').map((fixture) => recordsOf(fixture))) {
    const whole = outline(records).filter(isMessage);
    for (const from of records.keys()) {
      const part = outline(records.slice(from), createRolloutDecoder()).filter(isMessage);
      expect(whole).toEqual(expect.arrayContaining(part));
      expect(part.length).toBeLessThanOrEqual(whole.length);
    }
  }
});

test('damaged records give cells, never an exception', () => {
  const awkward = fc.constantFrom<unknown>('constructor', '__proto__', { toString: 1 }, [null], '', -1);
  const junk = fc.oneof(awkward, fc.jsonValue({ maxDepth: 2 }));
  const property = fc.property(
    fc.constantFrom(...runs),
    fc.integer({ min: 3, max: 60 }),
    junk,
    (records, every, value) => {
      let seen = 0;
      const broken = records.map((record) => damaged(record, () => ++seen % every === 0, value));
      expect(() => outline(broken, detectDecoder(records[0])?.decode)).not.toThrow();
    },
  );
  fc.assert(property, FUZZ);
});

test("nothing that a command prints can pass for its result's header", () => {
  const line = fc.constantFrom(
    'Output:',
    'Exit code: 9',
    'Process running with session ID 1',
    'aborted',
    'Script failed',
    '{',
    '',
  );
  const printed = fc.array(fc.oneof(line, fc.string())).map((lines) => lines.join('\n'));
  const property = fc.property(printed, fc.integer({ min: -1, max: 255 }), (output, exitCode) => {
    const forms = [
      `Exit code: ${exitCode}\nWall time: 0.5 seconds\nOutput:\n${output}`,
      `Chunk ID: a\nWall time: 0.5000 seconds\nProcess exited with code ${exitCode}\nOutput:\n${output}`,
      JSON.stringify({ output, metadata: { exit_code: exitCode, duration_seconds: 0.5 } }),
    ];
    const status = exitCode === 0 ? 'completed' : 'failed';
    for (const form of forms) expect(readOutput(form)).toEqual({ status, output, exitCode, durationMs: 500 });
  });
  fc.assert(property, FUZZ);
});
