import { expect, test } from 'vitest';
import type { Event } from '../../src/protocol/event.js';
import type { CallStatus } from '../../src/protocol/items.js';
import { countChanges } from '../../src/run/diff.js';
import { begin, command, complete, end, reduce } from '../run/events.js';
import { draw } from './cells.js';

const edit = (id: string, status: CallStatus, ...paths: string[]): Event =>
  complete({ kind: 'patch', id, status, changes: paths.map((path) => ({ kind: 'update', path })) });
const WORK = [begin(), edit('1', 'completed', 'a', 'b'), edit('2', 'completed', 'a'), edit('3', 'failed', 'c')];

function lastRow(events: readonly Event[], width = 60): string | undefined {
  return reduce(events)
    .cells.flatMap((cell) => draw(cell, { width }))
    .at(-1)
    ?.replace(/ ─+$/, '');
}

test("a turn's closing rule counts its files and failures, and gives up the time first", () => {
  const turn: Event[] = [...WORK, { type: 'turnEnded', outcome: 'completed', durationMs: 5000 }];
  expect(lastRow(turn)).toBe('─ Worked for 5s · 2 files changed · 1 failure');
  expect(lastRow(turn, 35)).toBe('─ 2 files changed · 1 failure');
  expect(lastRow([...turn, begin('t2'), complete(command('make')), end('completed', 't2')])).toBe('─'.repeat(60));
});

test('an interrupted turn says what it had changed', () => {
  expect(lastRow([...WORK, end('interrupted')])).toBe('─ 2 files changed · 1 failure');
});

test('of a huge patch only the start is kept, and all of it is counted', () => {
  const diff = `${'x'.repeat(99)}\n`.repeat(30_000);
  const changes = [...'abcdefgh'].map((path) => ({ kind: 'delete', path, diff }) as const);
  const [cell] = reduce([complete({ kind: 'patch', id: 'p', status: 'completed', changes })]).cells;
  const kept = cell?.kind === 'patch' ? cell.changes : [];
  expect(kept.map((change) => change.diff).join('').length).toBeLessThanOrEqual(8 * 2 ** 20);
  expect(countChanges(kept)).toEqual({ added: 0, removed: 240_000 });
});
