import { expect, test } from 'vitest';
import { eventsOf, outline, play, recordsOf } from './play.js';

const STARTED = [{ type: 'thread.started', thread_id: 't' }, { type: 'turn.started' }];
const COMPLETED = { type: 'turn.completed' };

function todo(type: string, ...done: boolean[]): unknown {
  return {
    type,
    item: { id: 'item_0', type: 'todo_list', items: done.map((completed) => ({ text: 'a', completed })) },
  };
}

test.each([
  ['abandoned', ['unfinished - $ npm run dev > listening', 'message Started.']],
  ['declined', ['declined - $ rm -r build', 'message Skipped.']],
  ['parallel', ['completed 0 $ make quick > quick ok', 'completed 0 $ make slow > slow ok']],
  ['duplicate-id', ['completed search zod loose object']],
  ['early-spelling', ['completed 0 $ date -u > Fri', 'message It is Friday.']],
  ['unknown-kinds', ['unknown teleport', 'message Arrived.']],
  ['reconnect', ['message Recovered.']],
])('inputs/%s.jsonl', (name, cells) => {
  expect(outline(recordsOf(`inputs/${name}.jsonl`))).toEqual(cells);
});

test('a retry keeps its reason apart', () => {
  expect(eventsOf(recordsOf('inputs/reconnect.jsonl'))).toContainEqual({
    type: 'retrying',
    message: 'Reconnecting... 1/5',
    details: 'stream closed',
  });
});

test('an error event does not end the turn', () => {
  const records = [...STARTED, { type: 'error', message: 'Hiccup' }, COMPLETED];
  expect(outline(records)).toEqual(['error Hiccup']);
  expect(play(records).run.outcome).toBe('completed');
});

test('each change to the checklist shows, and its close does not', () => {
  const records = [
    ...STARTED,
    todo('item.started', false),
    todo('item.updated', true),
    todo('item.completed', true),
    COMPLETED,
  ];
  expect(outline(records)).toEqual(['todo a (pending)', 'todo a (done)']);
});

test('joined streams reuse ids, and one that was cut off does not swallow the next', () => {
  const whole = recordsOf('inputs/declined.jsonl');
  const cells = outline(whole);
  expect(outline([...whole.slice(0, 3), ...whole, ...whole])).toEqual([
    'unfinished - $ rm -r build',
    ...cells,
    ...cells,
  ]);
});

test('a stream read from its middle is in a turn', () => {
  expect(play(recordsOf('inputs/parallel.jsonl').slice(4, -1)).run.outcome).toBe('unfinished');
});

test('a call to sub-agents names them and their states', () => {
  const states = { a: { status: 'pending_init', message: null } };
  const item = {
    id: 'i',
    type: 'collab_tool_call',
    tool: 'spawn_agent',
    receiver_thread_ids: ['a'],
    agents_states: states,
    status: 'completed',
  };
  expect(play([{ type: 'item.completed', item }]).committed).toMatchObject([
    { kind: 'agent', tool: 'spawnAgent', status: 'completed', agents: [{ threadId: 'a', state: 'pendingInit' }] },
  ]);
});
