import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Event } from '../../src/protocol/event.js';
import type { Item } from '../../src/protocol/items.js';
import type { Cell } from '../../src/run/cells.js';
import { EMPTY_RUN } from '../../src/run/run.js';
import { updateAll } from '../../src/run/update.js';
import { FUZZ } from '../support/fuzz.js';
import { begin, command, complete, end, message, reduce, says, start } from './events.js';

const CALLS: Item[] = [
  command('make'),
  command('serve', { processId: '7' }),
  command('cat a'),
  command('ls', { processId: '8' }),
  command('rg x', { status: 'failed', exitCode: 2 }),
  { kind: 'patch', id: 'patch', status: 'completed', changes: [] },
  { kind: 'mcp', id: 'mcp', status: 'completed', server: 's', tool: 't', arguments: '' },
  { kind: 'unknown', id: 'teleport', name: 'teleport' },
];

const anyEvent = fc.constantFrom<Event>(
  ...CALLS.flatMap((call): Event[] => [
    start('status' in call ? { ...call, status: 'running' } : call),
    complete(call),
    { type: 'delta', of: 'command', id: call.id, text: 'x' },
    { type: 'backgrounded', id: call.id },
    { type: 'approval', id: call.id, pending: true },
    { type: 'approval', id: call.id, pending: false },
  ]),
  ...['m1', 'm2'].flatMap((id) => [says(id, 'text\n'), complete(message(id, 'text\n'))]),
  { type: 'delta', of: 'plan', id: 'plan', text: 'step' },
  { type: 'terminalInput', processId: '7', text: '' },
  { type: 'retrying', message: 'Again' },
  { type: 'interrupting', pending: true },
);
const anyOutcome = fc.constantFrom('completed', 'failed', 'interrupted' as const);

function idOf(event: Event): string | undefined {
  if (event.type === 'itemStarted' || event.type === 'itemCompleted') return event.item.id;
  return event.type === 'delta' && event.of !== 'command' ? event.id : undefined;
}

test('any interleaving commits each item once, and leaves nothing active after the turn', () => {
  const property = fc.property(
    fc.array(anyEvent, { maxLength: 40, size: 'max' }),
    anyOutcome,
    fc.array(anyEvent),
    (during, outcome, late) => {
      const events = [begin(), ...during, end(outcome), ...late];
      const { run, cells } = reduce(events);
      const shown = cells.flatMap<Cell>((cell) => (cell.kind === 'explore' ? cell.calls : [cell]));
      const wanted = new Set([...during, ...late.filter(({ type }) => type === 'itemCompleted')].map(idOf));
      wanted.delete(undefined);
      expect(shown.flatMap(({ id }) => (id.startsWith('cell-') ? [] : [id])).sort()).toEqual([...wanted].sort());
      expect(shown.filter((cell) => 'status' in cell && cell.status === 'running')).toEqual([]);
      expect(run).toMatchObject({ active: [], turn: undefined });
      expect(updateAll(EMPTY_RUN, events)).toEqual({ run, committed: cells });
    },
  );
  fc.assert(property, FUZZ);
});
