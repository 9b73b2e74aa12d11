import { isObject } from '../protocol/fields.js';

type Message = Readonly<Record<string, unknown>>;

/**
 * Joins the pieces of one item's text that were read together, so that a thread is updated once for all of them.
 * No piece overtakes any other kind of message.
 */
export function mergingDeltas(receive: (message: Message) => void): { push(message: Message): void; flush(): void } {
  const waiting = new Map<string, { readonly method: unknown; readonly params: { delta: string } }>();

  function flush(): void {
    const merged = [...waiting.values()];
    waiting.clear();
    for (const message of merged) receive(message);
  }

  function push(message: Message): void {
    const { method, params } = message;
    if (method !== 'item/agentMessage/delta' || !isObject(params) || typeof params.delta !== 'string') {
      flush();
      receive(message);
      return;
    }
    if (waiting.size === 0) setImmediate(flush);
    const item = `${params.threadId} ${params.itemId}`;
    const earlier = waiting.get(item);
    if (earlier) earlier.params.delta += params.delta;
    else waiting.set(item, { method, params: { ...params, delta: params.delta } });
  }

  return { push, flush };
}
