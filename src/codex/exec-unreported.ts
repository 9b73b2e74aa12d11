import { setTimeout as sleep } from 'node:timers/promises';
import type { Event } from '../protocol/event.js';
import { Unreported } from '../protocol/scripts/unreported.js';
import { findRollout } from '../run-files/rollouts.js';
import { countWhile, POLL_MS, RolloutTail, type TailRecord } from './rollout-tail.js';

const MOST_LOOK_UPS = 8;
/** The stream numbers its items anew, so these are matched with the rollout's by counting. */
const COUNTED = new Map([
  ['AgentMessage', 'message'],
  ['CommandExecution', 'command'],
  ['FileChange', 'patch'],
  ['McpToolCall', 'mcp'],
]);

/** Adds to a live `codex exec` stream what only its rollout has: failed scripts and patches, sleeps, goals, answers. */
export async function* addUnreported(batches: AsyncIterable<Event[]>, startedAt: Date): AsyncGenerator<Event[]> {
  const unreported = new Unreported({ sleeps: true });
  /** For each kind of item, how many more ends the stream has told than have been read from the rollout. */
  const ahead = new Map<string, number>();
  let threadId: string | undefined;
  let tail: RolloutTail | undefined;
  let lookUps = 0;

  function isTold(record: TailRecord): boolean {
    const kind = record.kind === 'item' ? COUNTED.get(record.type) : undefined;
    if (kind === undefined) return true;
    const count = ahead.get(kind) ?? 0;
    if (count > 0) ahead.set(kind, count - 1);
    return count > 0;
  }

  function catchUp(isDue: (record: TailRecord) => boolean): Event[] {
    // An ephemeral run has no rollout, and looking for one is not free.
    const path = tail || threadId === undefined || ++lookUps > MOST_LOOK_UPS ? undefined : findRollout(threadId);
    if (path !== undefined) tail = new RolloutTail(path, startedAt);
    const events = (tail?.take((waiting) => countWhile(waiting, isDue)) ?? []).flatMap((item) =>
      unreported.response(item),
    );
    return events.map((event) => ({ ...event, at: Date.now() }));
  }

  function pass(event: Event): Event[] {
    if (event.type === 'session') threadId ??= event.info.threadId;
    const isEnd = event.type === 'turnEnded' || event.type === 'usage';
    if (!isEnd && event.type !== 'itemStarted' && event.type !== 'itemCompleted') return [event];
    const events = [...catchUp(isEnd ? () => true : isTold), ...unreported.pass(event)];
    if (event.type === 'itemCompleted') ahead.set(event.item.kind, (ahead.get(event.item.kind) ?? 0) + 1);
    return events.map((each) => ({ at: event.at, ...each }));
  }

  const stream = batches[Symbol.asyncIterator]();
  try {
    for (let next = stream.next(); ; ) {
      const arrival = await Promise.race([next, sleep(POLL_MS, undefined, { ref: false })]);
      if (arrival?.done) return;
      const events = arrival ? arrival.value.flatMap(pass) : catchUp(isTold);
      if (events.length > 0) yield events;
      if (arrival) next = stream.next();
    }
  } finally {
    tail?.close();
    void stream.return?.();
  }
}
