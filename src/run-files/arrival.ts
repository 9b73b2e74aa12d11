import { setTimeout as sleep } from 'node:timers/promises';
import type { Event } from '../protocol/event.js';

/** A stream's opening is what comes before it first pauses for this long. */
const OPENING_MS = 25;
/** A stream that has kept us waiting this long has no backlog left. */
const CAUGHT_UP_MS = 250;
const MAX_LIVE_BATCH = 32;

/**
 * Gives events that have no time their time of arrival, but only while the stream is live: never what was written
 * earlier and is merely being read now. `startsNow` says that the stream's first event can be a fresh one.
 */
export async function* stampArrivals(batches: AsyncIterable<Event[]>, startsNow: boolean): AsyncGenerator<Event[]> {
  let live = startsNow;
  let askedAt: number | undefined;
  for await (const events of startsNow ? joinOpening(batches) : batches) {
    const now = Date.now();
    live = !isBacklog(events) && (live || now - (askedAt ?? now) >= CAUGHT_UP_MS);
    yield live ? stamp(events, now) : events;
    askedAt = Date.now();
  }
}

export function stamp(events: readonly Event[], at: number): Event[] {
  return events.map((event) => (event.at === undefined ? { ...event, at } : event));
}

/** No model starts a turn and finishes something in one instant. */
function isBacklog(events: readonly Event[]): boolean {
  if (events.length > MAX_LIVE_BATCH) return true;
  const start = events.findIndex(({ type }) => type === 'turnStarted');
  return start !== -1 && events.slice(start).some(({ type }) => type === 'itemCompleted' || type === 'turnEnded');
}

/** Makes one batch of the opening, so that it is judged as a whole however it was cut. */
async function* joinOpening(batches: AsyncIterable<Event[]>): AsyncGenerator<Event[]> {
  const iterator = batches[Symbol.asyncIterator]();
  let opening: Event[] = [];
  let next = iterator.next();
  for (let result: IteratorResult<Event[]> | undefined = await next; result && !result.done; ) {
    opening = opening.concat(result.value);
    next = iterator.next();
    // The loop below meets the error.
    next.catch(() => {});
    result = isBacklog(opening) ? undefined : await Promise.race([next, sleep(OPENING_MS, undefined)]);
  }
  yield opening;
  for (let result = await next; !result.done; result = await iterator.next()) yield result.value;
}
