import { setTimeout as sleep } from 'node:timers/promises';
import type { Event } from '../protocol/event.js';
import { followRun } from './follow.js';
import { type Fact, type IndexedTurn, indexRollout, keyOf, type RolloutIndex } from './rollout-index.js';
import { findRollout, statRollout } from './rollouts.js';
import { readTail } from './tail.js';

const MAX_ROLLOUT_BYTES = 256 * 2 ** 20;
/** How far a live rollout may lag its stream, and how many misses in a row end the waiting. */
const LAG_MS = 200;
const MAX_MISSES = 3;
/** A live call and its record are no further apart than this. */
const SAME_MOMENT_MS = 10_000;

/** Adds diffs and durations to an exec stream from its rollout, where that is on this machine and leaves no doubt. */
export async function* addRolloutFacts(batches: AsyncIterable<Event[]>): AsyncGenerator<Event[]> {
  let matcher: Matcher | undefined;
  try {
    for await (const events of batches) {
      const out: Event[] = [];
      for (const [position, event] of events.entries()) {
        if (event.type === 'session' && event.info.threadId !== undefined) {
          // Only a stream leaves out the folder.
          const threadId = event.info.cwd === undefined ? event.info.threadId : undefined;
          if (threadId !== matcher?.threadId) {
            matcher?.close();
            matcher = threadId === undefined ? undefined : new Matcher(threadId);
          }
        }
        if (matcher && !matcher.hasNoRollout) out.push(...(await matcher.complete(event, events, position)));
        else out.push(event);
      }
      yield out;
    }
  } finally {
    matcher?.close();
  }
}

class Matcher {
  readonly threadId: string;
  hasNoRollout = false;
  readonly #closing = new AbortController();
  #index: RolloutIndex | undefined;
  #isFollowing = false;
  #misses = 0;
  /** The rollout's turns that the stream's turn could be, as of the batch that they were narrowed by. */
  #candidates: { readonly turns: readonly IndexedTurn[]; readonly batch: readonly Event[] } | undefined;
  readonly #counts = new Map<string, number>();

  constructor(threadId: string) {
    this.threadId = threadId;
  }

  close(): void {
    this.#closing.abort();
  }

  async complete(event: Event, batch: readonly Event[], position: number): Promise<Event[]> {
    if (event.type === 'turnStarted') {
      this.#counts.clear();
      this.#candidates = undefined;
    }
    if (event.type === 'turnEnded' && event.at === undefined) {
      return [{ ...event, durationMs: event.durationMs ?? only(this.#candidates?.turns)?.durationMs }];
    }
    if (event.type === 'usage' && event.at === undefined) {
      // A turn that made no call is known by its tokens alone.
      const index = await this.#open(false);
      if (index) this.#narrow(index, batch, position);
    }
    if (event.type !== 'itemCompleted' || keyOf(event) === undefined) return [event];
    const { at, item } = event;
    const index = await this.#open(at !== undefined);
    const key = keyOf(event, index?.cwd);
    if (!index || key === undefined) return [event];
    const nth = this.#counts.get(key) ?? 0;
    this.#counts.set(key, nth + 1);
    const fact =
      at === undefined
        ? only(this.#narrow(index, batch, position))?.facts.get(key)?.[nth]
        : await this.#awaitFact(at, item.kind === 'patch', () => index.turns.at(-1)?.facts.get(key)?.[nth]);
    const completed = { ...event, item: { ...item, ...fact?.extra } };
    // A patch's paths are shown from the run's folder.
    return item.kind === 'patch' ? [{ type: 'session', info: { cwd: index.cwd } }, completed] : [completed];
  }

  async #open(live: boolean): Promise<RolloutIndex | undefined> {
    if (this.#index && (this.#isFollowing || !live)) return this.#index;
    const file = statRollout(findRollout(this.threadId) ?? '');
    this.hasNoRollout = !file;
    if (!file) return undefined;
    const index: RolloutIndex = { turns: [] };
    this.#index = index;
    this.#isFollowing = live;
    this.#candidates = undefined;
    if (live) void indexRollout(index, followRun(file.path, this.#closing.signal));
    else await indexRollout(index, (await readTail(file.path, file.size - MAX_ROLLOUT_BYTES)).events);
    return index;
  }

  /** A resumed thread may have run the same call in several turns. What else this turn holds tells them apart. */
  #narrow(index: RolloutIndex, batch: readonly Event[], position: number): readonly IndexedTurn[] {
    if (this.#candidates?.batch === batch) return this.#candidates.turns;
    let turns = this.#candidates?.turns ?? index.turns;
    for (const event of batch.slice(position)) {
      if (event.type === 'turnStarted') break;
      const key = keyOf(event, index.cwd);
      const holding = key === undefined ? turns : turns.filter(({ facts }) => facts.has(key));
      // Every turn's last count of tokens is in the rollout, though not every call is.
      if (holding.length > 0 || event.type === 'usage') turns = holding;
    }
    this.#candidates = { turns, batch };
    return turns;
  }

  async #awaitFact(at: number, isWorthWaiting: boolean, find: () => Fact | undefined): Promise<Fact | undefined> {
    const deadline = Date.now() + (isWorthWaiting || this.#misses < MAX_MISSES ? LAG_MS : 0);
    for (;;) {
      const fact = find();
      const isFresh = fact?.at !== undefined && Math.abs(at - fact.at) < SAME_MOMENT_MS;
      if (isFresh || Date.now() >= deadline) {
        this.#misses = isFresh ? 0 : this.#misses + 1;
        return isFresh ? fact : undefined;
      }
      await sleep(4);
    }
  }
}

function only<Each>(list: readonly Each[] | undefined): Each | undefined {
  return list?.length === 1 ? list[0] : undefined;
}
