import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createThreadDecoder, type ThreadDecoderOptions } from '../../src/codex/thread-decoder.js';
import type { Event } from '../../src/protocol/event.js';
import { shownCells } from '../../src/run/shown.js';
import { statusLines } from '../../src/view/status.js';
import { recordsOf } from '../protocol/play.js';
import { reduce } from '../run/events.js';
import { PROJECT } from '../support/paths.js';
import { scratchFolder } from '../system/scratch.js';
import { draw, texts, VIEW } from '../view/cells.js';

type Message = { method: string; params?: { threadId?: string } };

function recording(name: string) {
  const log = recordsOf<{ dir: string; message: Message }>(`codex-0.177.4/${name}.app-server.jsonl`);
  const messages = log.flatMap(({ dir, message }) => (dir === 'in' && message.method ? [message] : []));
  return {
    threadId: messages.find(({ method }) => method === 'turn/started')?.params?.threadId ?? '',
    messages,
    withoutRaw: messages.filter(({ method }) => method !== 'rawResponseItem/completed'),
    rollout: path.join(PROJECT, `fixtures/codex-0.177.4/${name}.rollout.jsonl`),
  };
}

function decoded(messages: readonly object[], options: Partial<ThreadDecoderOptions>): Event[] {
  const decoder = createThreadDecoder({ threadId: 't', rollout: () => undefined, emit() {}, ...options });
  onTestFinished(decoder.close);
  return messages.flatMap((message) => decoder.decode(message as Message));
}

const rowsOf = (events: readonly Event[]): string[] => reduce(events).cells.flatMap((cell) => draw(cell));
const STATUS = { now: undefined, interruptKey: undefined, terminalHints: false };

test.each(['script-failures', 'script-yield', 'patches', 'review', 'asides', 'background'])(
  'a rollout that is far ahead of the messages gives the cells that raw events do, in %s',
  (name) => {
    const { threadId, messages, withoutRaw, rollout } = recording(name);
    expect(rowsOf(decoded(withoutRaw, { threadId, rollout: () => rollout }))).toEqual(
      rowsOf(decoded(messages, { threadId })),
    );
  },
);

test('what reaches the rollout late is emitted between messages', async () => {
  const { threadId, withoutRaw, rollout } = recording('script-failures');
  const file = path.join(scratchFolder({ rollout: '' }), 'rollout');
  const emitted: Event[] = [];
  const early = withoutRaw.slice(0, withoutRaw.findIndex(({ method }) => method === 'thread/tokenUsage/updated') + 1);
  decoded(early, { threadId, rollout: () => file, emit: (events) => void emitted.push(...events) });
  fs.appendFileSync(file, fs.readFileSync(rollout));
  await vi.waitUntil(() => emitted.length > 0, 10_000);
  expect(reduce(emitted).history).toEqual(['failed patch']);
});

test.each(['raw events', 'the rollout', 'neither'])(
  "a yielded script's commands are no terminals, with %s",
  (source) => {
    const { threadId, messages, withoutRaw, rollout } = recording('script-yield');
    const events = decoded(source === 'raw events' ? messages : withoutRaw, {
      threadId,
      rollout: () => (source === 'the rollout' ? rollout : undefined),
    });
    const { run, active } = reduce(events.slice(0, events.findIndex(({ type }) => type === 'usage') + 1));
    expect([active.length, run.terminals]).toEqual([2, []]);
  },
);

test('a command under review is only in the status row, and its denial says why', () => {
  const { threadId, messages } = recording('review');
  const events = decoded(messages, { threadId });
  const { run } = reduce(events.slice(0, events.findIndex(({ type }) => type === 'autoReview') + 1));
  expect(shownCells(run)).toEqual([]);
  expect(texts(statusLines(run, VIEW, STATUS))).toEqual(['Reviewing approval request', '  └ rm notes.txt']);
  expect(rowsOf(events).join('\n')).toContain(
    '• Declined rm notes.txt\n  └ Denied by automatic review: Nobody asked for it.\n• Ran touch tidy.txt (outside the sandbox)',
  );
});

const item = (phase: string, fields: object): object => ({
  method: `item/${phase}`,
  params: { item: { id: 'i', ...fields } },
});
const BEGIN = { method: 'turn/started', params: { turn: { id: 'turn' } } };

test('a message that was joined in mid-word ends up whole, and once', () => {
  const rest = { method: 'item/agentMessage/delta', params: { itemId: 'i', delta: 'lo.\n\nBye.\n' } };
  expect(reduce(decoded([BEGIN, rest], {})).active).toEqual([]);
  const whole = item('completed', { type: 'agentMessage', text: 'Hello.\n\nBye.' });
  expect(reduce(decoded([BEGIN, rest, whole], {})).history).toEqual(['says Hello.\n\nBye.']);
});

test('raw reasoning shows only when it is asked for', () => {
  const messages = [BEGIN, item('completed', { type: 'reasoning', summary: ['**Title**'], content: ['Hmm.'] })];
  expect([false, true].map((rawReasoning) => rowsOf(decoded(messages, { rawReasoning })))).toEqual([[], ['• Hmm.']]);
});

test('a sleep is no silence until it is overdue, and says so if it was cut short', () => {
  const timed = (message: object, emittedAtMs: number): object => ({ ...message, emittedAtMs });
  const sleep = { type: 'sleep', durationMs: 600_000 };
  const messages = [timed(BEGIN, 0), timed(item('started', sleep), 0)];
  const { run } = reduce(decoded(messages, {}));
  const isSilent = (now: number): boolean =>
    texts(statusLines(run, VIEW, { ...STATUS, now }))
      .join()
      .includes('No activity');
  expect([isSilent(590_000), isSilent(700_000)]).toEqual([false, true]);
  expect(run.active.flatMap((cell) => draw(cell))).toEqual(['• Sleeping for 10m 00s']);
  expect(rowsOf(decoded([...messages, timed(item('completed', sleep), 5000)], {}))).toEqual([
    '• Slept for 5s of 10m 00s',
  ]);
});

test('a call to a sub-agent that Codex refused, and made no item of, says why', () => {
  const raw = (fields: object): object => ({
    method: 'rawResponseItem/completed',
    params: { item: { call_id: 'c', ...fields } },
  });
  const spawn = raw({ type: 'function_call', name: 'spawn_agent', arguments: '{"task_name":"scout"}' });
  const refusal = raw({ type: 'function_call_output', output: 'agent thread limit reached' });
  expect(rowsOf(decoded([BEGIN, spawn, refusal], {}))).toEqual([
    '• Failed spawnAgent call to scout',
    '  └ agent thread limit reached',
  ]);
});

test("an MCP call shows its server's progress", () => {
  const progress = { method: 'item/mcpToolCall/progress', params: { itemId: 'i', message: '3 of 9' } };
  const { run } = reduce(
    decoded([BEGIN, item('started', { type: 'mcpToolCall', server: 's', tool: 't' }), progress], {}),
  );
  expect(run.active.flatMap((cell) => draw(cell))).toEqual(['• Calling s.t()', '  └ 3 of 9']);
});
