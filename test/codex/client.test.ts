import { expect, test } from 'vitest';
import { CodexClient } from '../../src/codex/client.js';
import { ConnectionLostError } from '../../src/codex/errors.js';
import type { TransportListener } from '../../src/codex/transports/transport.js';

interface Sent {
  id: number;
  method: string;
  params: Record<string, unknown>;
}

function clientOf(reply: (request: Sent, count: number) => object | undefined) {
  const sent: Sent[] = [];
  let listener: TransportListener;
  const client = new CodexClient({
    listen(given) {
      listener = given;
    },
    send(text) {
      const request = JSON.parse(text);
      const answer = reply(request, sent.push(request));
      if (answer) queueMicrotask(() => listener.message(JSON.stringify({ id: request.id, ...answer })));
    },
    close() {},
  });
  return { client, sent, drop: () => listener.closed(new Error('Gone.')) };
}

test('an overloaded server is asked again', async () => {
  const overloaded = { error: { code: -32001, message: 'Server overloaded; retry later.' } };
  const { client, sent } = clientOf((_, count) => (count < 3 ? overloaded : { result: { data: ['a'] } }));
  expect((await client.request('thread/loaded/list', {})).data).toEqual(['a']);
  expect(sent).toHaveLength(3);
});

test('any other refusal keeps its code, and is not retried', async () => {
  const { client, sent } = clientOf(() => ({
    error: { code: -32600, message: 'thread t already has an active writer' },
  }));
  await expect(client.request('thread/read', { threadId: 't' })).rejects.toMatchObject({
    code: -32600,
    refusal: 'locked',
  });
  expect(sent).toHaveLength(1);
});

test.for(['a but found b', '`a` but found `b`'])('an interrupt and a steer follow the turn: %s', async (words) => {
  const { client, sent } = clientOf(({ params }) =>
    (params.turnId ?? params.expectedTurnId) === 'b'
      ? { result: {} }
      : { error: { message: `expected active turn id ${words}` } },
  );
  await client.interrupt('t', 'a');
  await client.steer({ threadId: 't', expectedTurnId: 'a', input: [], clientUserMessageId: 'm' });
  expect(sent.map(({ params }) => params.turnId ?? params.expectedTurnId)).toEqual(['a', 'b', 'a', 'b']);
});

test('a reply of another form is an error that names the field, and not an empty value', async () => {
  const { client } = clientOf(() => ({ result: { data: [{ itemId: 'i', processId: 7, command: '' }] } }));
  await expect(client.list('thread/backgroundTerminals/list', { threadId: 't' })).rejects.toThrow('data.0.processId');
});

test('a list is read to its last page', async () => {
  const { client } = clientOf(({ params }) => ({
    result: params.cursor ? { data: ['b'] } : { data: ['a'], nextCursor: 'more' },
  }));
  expect(await client.list('thread/loaded/list', {})).toEqual(['a', 'b']);
});

test('a lost connection fails what waits, and is told to a listener that comes late', async () => {
  const { client, drop } = clientOf(() => undefined);
  const waiting = client.request('account/read', {});
  drop();
  await expect(waiting).rejects.toBeInstanceOf(ConnectionLostError);
  const reasons: string[] = [];
  client.listen({ message() {}, messageTooLong() {}, lost: (reason) => reasons.push(reason) });
  expect(reasons).toEqual(['Gone.']);
});
