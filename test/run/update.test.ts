import { serialize } from 'node:v8';
import { describe, expect, test } from 'vitest';
import type { Event } from '../../src/protocol/event.js';
import { appendOutput, NO_OUTPUT, OUTPUT_KEPT, trimOutput } from '../../src/run/output.js';
import { nextChangeIn, shownCells } from '../../src/run/shown.js';
import { elapsedMs } from '../../src/run/turns.js';
import { begin, command, complete, end, message, reduce, says, start } from './events.js';

const ran = (script: string): Event[] => [start(command(script)), complete(command(script))];
const thought = (id: string, text: string): Event => complete({ kind: 'reasoning', id, text });

describe('grouping', () => {
  test('reads gather in one cell until something else happens', () => {
    const reads = [begin(), ...ran('cat a'), ...ran('ls')];
    expect(reduce(reads)).toMatchObject({ history: [], active: ['explore cat a, ls'] });
    expect(reduce([...reads, start(command('make'))])).toMatchObject({
      history: ['explore cat a, ls'],
      active: ['running make'],
    });
  });

  test('reasoning ends a group only if it has a body', () => {
    const around = (text: string) => reduce([begin(), ...ran('cat a'), thought('r', text), ...ran('cat b'), end()]);
    expect(around('**One**\n**Two**').history).toEqual(['reasoning', 'explore cat a, cat b', 'separator']);
    expect(around('**One**\n\nWhy.').history).toEqual(['explore cat a', 'reasoning', 'explore cat b', 'separator']);
  });

  test('parallel calls are all active, and are committed as they end', () => {
    const both = [begin(), start(command('slow')), start(command('quick'))];
    expect(reduce(both).active).toEqual(['running slow', 'running quick']);
    const { history } = reduce([...both, complete(command('quick')), complete(command('slow'))]);
    expect(history).toEqual(['completed quick', 'completed slow']);
  });

  test('a read that was interrupted is not shown as explored', () => {
    const { history } = reduce([begin(), ...ran('cat a'), start(command('cat pipe')), end('interrupted')]);
    expect(history).toEqual(['explore cat a', 'interrupted cat pipe', 'error']);
  });
});

describe('messages', () => {
  test('rules come after work and at the end of its turn, and nowhere else', () => {
    expect(reduce([begin(), complete(message('m', 'Hi')), end()]).history).toEqual(['says Hi']);
    const { history } = reduce([begin(), ...ran('make'), complete(message('m', 'Done')), end()]);
    expect(history).toEqual(['completed make', 'separator', 'says Done', 'separator']);
  });

  test('nothing is committed into the middle of a message', () => {
    const events = [begin(), start(command('make')), says('m', 'One '), complete(command('make'))];
    expect(reduce(events).history).toEqual([]);
    expect(reduce([...events, complete(message('m', 'One two'))]).history).toEqual(['says One two', 'completed make']);
  });

  test.each<Event>([end('interrupted'), { type: 'retrying', message: 'Again' }, { type: 'inputEnded' }])(
    'unfinished text stays after $type',
    (event) => expect(reduce([begin(), says('m', 'Half a'), event]).history[0]).toBe('says Half a'),
  );

  test('the whole text makes up for a lost delta', () => {
    const { history } = reduce([begin(), says('m', 'a '), says('m', 'c'), complete(message('m', 'a b c'))]);
    expect(history).toEqual(['says a b c']);
  });
});

describe('turns', () => {
  test.each([
    ['completed', 'unfinished make'],
    ['failed', 'unfinished make'],
    ['interrupted', 'interrupted make'],
  ] as const)('a command still open when the turn is %s is %s', (outcome, cell) => {
    expect(reduce([begin(), start(command('make')), end(outcome)]).history[0]).toBe(cell);
  });

  test('a command that dies of our interrupt is interrupted, not failed', () => {
    const killed = complete(command('make', { status: 'failed', exitCode: 1 }));
    const { cells } = reduce([begin(), start(command('make')), { type: 'interrupting', pending: true }, killed]);
    expect(cells).toMatchObject([{ status: 'interrupted', exitCode: undefined }]);
  });

  test('an error that the end of the turn repeats shows once, and may show again next turn', () => {
    const failing = (turnId: string): Event[] => [
      begin(turnId),
      { type: 'notice', level: 'error', text: 'No model' },
      { type: 'turnEnded', turnId, outcome: 'failed', error: 'No model' },
    ];
    expect(reduce([...failing('t1'), ...failing('t2')]).history).toEqual(['error', 'error']);
  });

  test("an earlier turn's late events do not touch the present one", () => {
    const { run } = reduce([begin('t1'), end('completed', 't1'), begin('t2'), end('completed', 't1'), begin('t1')]);
    expect(run.turn?.id).toBe('t2');
  });

  test('the title follows the reasoning, and outlasts a section that has none', () => {
    const delta = (text: string): Event => ({ type: 'delta', of: 'reasoning', id: 'r', text });
    expect(reduce([begin(), delta('**Read')]).run.turn?.title).toBe('Working');
    expect(reduce([begin(), delta('**Read'), delta('ing**'), thought('s', 'Plain.')]).run.turn?.title).toBe('Reading');
  });

  test('a call that awaits approval is hidden, and stops the clock', () => {
    const asking: Event[] = [
      { ...begin(), at: 0 },
      start(command('rm x')),
      { type: 'approval', id: 'rm x', pending: true, at: 1000 },
    ];
    expect(shownCells(reduce(asking).run)).toEqual([]);
    expect(nextChangeIn(reduce(asking).run, 5000)).toBeUndefined();
    const { run } = reduce([...asking, { type: 'approval', id: 'rm x', pending: false, at: 9000 }]);
    expect(shownCells(run)).toHaveLength(1);
    expect(elapsedMs(run.turn, 10_000)).toBe(2000);
  });

  test('a hook shows only after 300 ms, and leaves nothing if it had nothing to say', () => {
    const hook = { kind: 'hook', id: 'h', event: 'Stop', outcome: 'running', entries: [] } as const;
    const running = [begin(), { ...start(hook), at: 0 }];
    expect([299, 300].map((now) => shownCells(reduce(running).run, now).length)).toEqual([0, 1]);
    expect(reduce([...running, complete({ ...hook, outcome: 'completed' })])).toMatchObject({
      history: [],
      active: [],
    });
  });
});

describe('background terminals', () => {
  const left: Event[] = [begin(), start(command('serve')), { type: 'backgrounded', id: 'serve', processId: '7' }];
  const input = (text: string): Event => ({ type: 'terminalInput', processId: '7', text });

  test('waits form one streak, and a command that ends within the turn shows once', () => {
    const { history, run } = reduce([...left, input(''), input(''), input('q'), input(''), complete(command('serve'))]);
    expect(history).toEqual(['terminal waited', 'terminal q', 'terminal waited', 'completed serve']);
    expect(run.terminals).toEqual([]);
  });

  test('one that the user stops has not failed, whatever its exit code', () => {
    const killed = complete(command('serve', { status: 'failed', exitCode: 1 }));
    expect(reduce([...left, end(), { type: 'stoppingTerminals' }, killed]).history.at(-1)).toBe('interrupted serve');
    expect(reduce([...left, end(), killed]).history.at(-1)).toBe('failed serve');
  });

  test('one that outlives the turn stays listed until it ends, even through an interrupt', () => {
    const outlived = [...left, end(), begin('t2'), end('interrupted', 't2')];
    expect(reduce(outlived).run.terminals).toHaveLength(1);
    const { history, run } = reduce([...outlived, complete(command('serve'))]);
    expect(history).toEqual(['background serve', 'error', 'completed serve']);
    expect(run.terminals).toEqual([]);
  });
});

describe('output', () => {
  test('streamed output stands in for an empty final one', () => {
    const delta: Event = { type: 'delta', of: 'command', id: 'make', text: 'built\n' };
    const { cells } = reduce([begin(), start(command('make')), delta, complete(command('make'))]);
    expect(cells).toMatchObject([{ output: { head: 'built\n' } }]);
  });

  test('a megabyte is kept at each end, and the rest counted', () => {
    const chunk = `${'x'.repeat(1023)}\n`.repeat(64);
    const output = trimOutput(Array(80).fill(chunk).reduce(appendOutput, NO_OUTPUT));
    expect([output.head.length, output.tail.length]).toEqual([OUTPUT_KEPT, OUTPUT_KEPT]);
    expect(output).toMatchObject({ omittedChars: 3 * OUTPUT_KEPT, omittedLines: 3 * 1024 });
  });
});

test('what a run remembers does not grow with its length', () => {
  const turn = (n: number): Event[] => [begin(`t${n}`), ...ran(`make ${n}`), end('completed', `t${n}`)];
  const sizeAfter = (turns: number) =>
    serialize(reduce(Array.from({ length: turns }, (_, n) => turn(10_000 + n)).flat()).run).length;
  expect(sizeAfter(2048)).toBe(sizeAfter(1024));
});

test.each(['make', 'cat'])('of a thousand open `%s` calls few are active, and each is committed once', (program) => {
  const calls = Array.from({ length: 1000 }, (_, n) => command(`${program} f${n}`));
  const starts = [begin(), ...calls.map(start)];
  expect(serialize(reduce(starts).run.active).length).toBeLessThan(serialize(calls).length / 2);
  const ends = calls.filter((_, n) => n % 2 === 0).map(complete);
  const { cells, active } = reduce([...starts, ...ends, ...calls.slice(-10).map(start), end('interrupted')]);
  const shown = cells.flatMap((cell) => (cell.kind === 'explore' ? cell.calls : cell.kind === 'command' ? cell : []));
  expect(shown.map(({ id, status }) => `${id} ${status}`).sort()).toEqual(
    calls.map(({ id }, n) => `${id} ${n % 2 === 0 ? 'completed' : 'interrupted'}`).sort(),
  );
  expect(active).toEqual([]);
});

test('the oldest of very many background terminals go to history, once', () => {
  const ids = Array.from({ length: 300 }, (_, n) => `serve ${n}`);
  const events = ids.flatMap((id): Event[] => [start(command(id)), { type: 'backgrounded', id }]);
  const { run, history } = reduce([begin(), ...events, complete(command('serve 0')), end()]);
  expect(history).toEqual(ids.map((id) => `background ${id}`));
  expect(run.terminals).toHaveLength(256);
});
