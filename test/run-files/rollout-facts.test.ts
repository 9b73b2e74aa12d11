import fs from 'node:fs';
import { expect, test } from 'vitest';
import type { Item } from '../../src/protocol/items.js';
import { readSource } from '../../src/run-files/watched.js';
import * as runs from './runs.js';

const { command, endTurn, fixture, jsonl, logged, meta, OPENING, openTurn, THREAD } = runs;

async function itemsOf(stream: string, rollout: string, kind: Item['kind']): Promise<Item[]> {
  const home = runs.scratchHome();
  runs.writeRollout(home, /"thread_id":"(.+?)"/.exec(stream)?.[1] ?? '', rollout);
  fs.writeFileSync(`${home}/stream`, stream);
  const events = await runs.collect(readSource(`${home}/stream`, { live: false }).events);
  return events.flatMap((event) => (event.type === 'itemCompleted' && event.item.kind === kind ? event.item : []));
}

test.each(['0.141.0', '0.177.4'])('a stream of %s gets its diffs from its rollout', async (release) => {
  const [stream = '', rollout = ''] = ['exec', 'rollout'].map((kind) =>
    fs.readFileSync(fixture(`codex-${release}/patches.${kind}.jsonl`), 'utf8'),
  );
  const [first] = await itemsOf(stream, rollout, 'patch');
  expect(first).toMatchObject({ changes: [{ diff: expect.stringContaining('+  return a + b;') }] });
});

test('a command that ran in several turns gets the duration from its own, or none', async () => {
  const usage = (input_tokens: number): object => ({ input_tokens, cached_input_tokens: 0, output_tokens: 5 });
  const turn = (start: number, took: number, tokens: number): object[] => [
    ...openTurn(start, 'Build'),
    logged(start + 1, { type: 'token_count', info: { total_token_usage: usage(tokens) } }),
    ...endTurn(start, 'Built', took),
  ];
  const rollout = jsonl(meta(THREAD), ...turn(10, 2, 100), ...turn(20, 7, 200));
  const durationWith = async (...end: object[]): Promise<unknown> => {
    const [item] = await itemsOf(jsonl(...OPENING, command('make', 'built'), ...end), rollout, 'command');
    return item?.kind === 'command' ? item.durationMs : 'no command';
  };
  expect(await durationWith({ type: 'turn.completed', usage: usage(100) })).toBe(2000);
  expect(await durationWith({ type: 'turn.completed', usage: usage(200) })).toBe(7000);
  expect(await durationWith({ type: 'turn.completed', usage: usage(300) })).toBeUndefined();
  expect(await durationWith()).toBeUndefined();
});
