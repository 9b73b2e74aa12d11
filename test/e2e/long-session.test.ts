import { expect, test } from 'vitest';
import { openPuppet } from '../support/puppet.js';
import { KEY } from '../support/terminal.js';

const TURNS = 240;
const CALLS = 10;
// What history keeps is a few megabytes. What was streamed and then replaced is more than the whole heap.
const HEAP_MB = 64;
const STREAMED = `${'progress '.repeat(4000)}\n`;

test('hours of turns fit a small heap, and a key then writes no more than in an empty session', async () => {
  const { terminal, notify, startTurn } = await openPuppet({
    env: { NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` },
  });
  const bytesForTyping = async (): Promise<number> => {
    await terminal.type('z');
    const before = terminal.stats.bytes;
    await terminal.type('zzzz');
    const bytes = terminal.stats.bytes - before;
    terminal.press(KEY.ctrl('u'));
    await terminal.waitFor('› Ask Codex');
    return bytes;
  };
  await startTurn();
  notify('turn/completed', { turn: { id: 'turn', status: 'completed' } });
  await terminal.waitFor(/› Go\s+› Ask Codex/);
  const whenEmpty = await bytesForTyping();

  for (let turn = 1; turn <= TURNS; turn++) {
    notify('turn/started', { turn: { id: `${turn}` } });
    for (let call = 0; call < CALLS; call++) {
      const item = { type: 'commandExecution', id: `${turn}-${call}`, command: `make ${call}` };
      notify('item/started', { item });
      notify('item/commandExecution/outputDelta', { itemId: item.id, delta: STREAMED });
      notify('item/completed', { item: { ...item, status: 'completed', exitCode: 0, aggregatedOutput: 'ok' } });
    }
    notify('item/completed', { item: { type: 'agentMessage', id: `answer-${turn}`, text: `Turn ${turn} is done.` } });
    notify('turn/completed', { turn: { id: `${turn}`, status: 'completed' } });
  }
  await terminal.waitFor(new RegExp(`Turn ${TURNS} is done.\\s+─+\\s+› Ask Codex`));
  expect(await bytesForTyping()).toBe(whenEmpty);
  expect(terminal.text().match(/Ran make/g)).toHaveLength(TURNS * CALLS);
});
