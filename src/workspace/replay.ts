import type { ServerMessage } from '../codex/notifications.js';
import type { Turn } from '../codex/schemas.js';
import { isObject, maybeNumber, maybeText, reader, text } from '../protocol/fields.js';

export interface TimedMessage {
  readonly message: ServerMessage;
  readonly at: number;
}

const readItem = reader({
  id: text,
  type: text,
  status: maybeText,
  startedAtMs: maybeNumber,
  completedAtMs: maybeNumber,
});

/** The messages that a client would have had of a turn so far, less the deltas. Codex replays none on joining. */
export function replayOf(threadId: string, turn: Turn): TimedMessage[] {
  const startedAt = turn.startedAt === undefined ? Date.now() : turn.startedAt * 1000;
  const said = (method: string, params: object, at: number): TimedMessage => ({
    message: { method, params: { threadId, turnId: turn.id, ...params } },
    at,
  });
  const items = turn.items.flatMap((item) => {
    const { status, startedAtMs, completedAtMs } = readItem(item);
    const start = said('item/started', { item }, startedAtMs ?? startedAt);
    const isOpen =
      status === undefined ? startedAtMs !== undefined && completedAtMs === undefined : status === 'inProgress';
    return isOpen ? [start] : [start, said('item/completed', { item }, completedAtMs ?? start.at)];
  });
  const opening = [said('turn/started', { turn }, startedAt), ...items];
  if (turn.status === 'inProgress') return opening;
  // Codex calls a turn interrupted when its process died, but then has no time for its end.
  const status = turn.status === 'interrupted' && turn.completedAt === undefined ? 'unfinished' : turn.status;
  const endedAt = turn.completedAt === undefined ? (items.at(-1)?.at ?? startedAt) : turn.completedAt * 1000;
  return [...opening, said('turn/completed', { turn: { ...turn, status } }, endedAt)];
}

/**
 * The ids of the items that the model may still be waiting for: those of `turn` that nothing it said or thought comes
 * after, and those that the `later` messages start.
 */
export function awaitedItems(turn: Turn | undefined, later: readonly ServerMessage[]): Set<string> {
  const items = turn?.status === 'inProgress' ? turn.items.map(readItem) : [];
  const lastWord = items.findLastIndex(({ type }) => type === 'agentMessage' || type === 'reasoning');
  const started = later.flatMap(({ method, params }) =>
    method === 'item/started' && isObject(params) ? [readItem(params.item)] : [],
  );
  return new Set([...items.slice(lastWord + 1), ...started].map(({ id }) => id));
}
