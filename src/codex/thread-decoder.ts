import { type AppServerDecoderOptions, createAppServerDecoder } from '../protocol/app-server/decode.js';
import type { Event } from '../protocol/event.js';
import { anything, maybeNumber, maybeText, reader } from '../protocol/fields.js';
import { findRollout } from '../run-files/rollouts.js';
import { countWhile, POLL_MS, RolloutTail, type TailRecord } from './rollout-tail.js';

export interface ThreadDecoderOptions extends AppServerDecoderOptions {
  readonly threadId: string;
  /** The thread's rollout, if it is known by now and is on this machine. */
  rollout(): string | undefined;
  /** Takes the events that were learnt between messages. */
  emit(events: readonly Event[]): void;
}

/** Turns what the server says about one live thread into events. */
export interface ThreadDecoder {
  /** Takes every notification and request about the thread, in order. */
  decode(message: { readonly id?: unknown; readonly method: string; readonly params?: unknown }): readonly Event[];
  close(): void;
}

const RAW_ITEM = 'rawResponseItem/completed';
const USAGE = 'thread/tokenUsage/updated';
const IN_STEP = new Set([
  'item/started',
  'item/completed',
  'item/commandExecution/terminalInteraction',
  USAGE,
  'turn/completed',
]);

const readParams = reader({ turnId: maybeText, turn: anything, item: anything, tokenUsage: anything });
const readId = reader({ id: maybeText });
const readUsage = reader({ total: anything, totalTokens: maybeNumber });

/**
 * The server has no items for scripts. It sends the model's calls as raw events, but only for a thread that was
 * started with them. For any other, the same calls are read from the rollout, in step with the server's messages.
 */
export function createThreadDecoder(options: ThreadDecoderOptions): ThreadDecoder {
  const { threadId, rollout, emit } = options;
  const decode = createAppServerDecoder(threadId, options);
  /** The items of this turn whose ends the server has told. */
  const told = new Set<string | undefined>();
  /** The thread's count of tokens, which grows with each of the model's responses, in each source. */
  let toldTokens = 0;
  let recordedTokens = 0;
  let hasRawEvents = false;
  let found: { readonly path: string | undefined } | undefined;
  let turnId: string | undefined;
  let tail: RolloutTail | undefined;
  let poll: NodeJS.Timeout | undefined;

  function openTail(): RolloutTail | undefined {
    // The server does not say where a sub-agent's rollout is.
    if (rollout() === undefined) found ??= { path: findRollout(threadId) };
    const path = rollout() ?? found?.path;
    if (path === undefined || turnId === undefined) return undefined;
    poll = setInterval(() => {
      const events = catchUp(false);
      if (events.length > 0) emit(events);
    }, POLL_MS).unref();
    return new RolloutTail(path, turnId);
  }

  function close(): void {
    clearInterval(poll);
    tail?.close();
    tail = undefined;
    told.clear();
    toldTokens = recordedTokens = 0;
  }

  function catchUp(turnHasEnded: boolean): Event[] {
    const items = tail?.take((waiting) => countDue(waiting, turnHasEnded)) ?? [];
    return items.flatMap((item) => decode({ method: RAW_ITEM, params: { item } }));
  }

  /** The file may be behind the server's messages, or ahead of them. Only what they have passed is due. */
  function countDue(waiting: readonly TailRecord[], turnHasEnded: boolean): number {
    const inTurn = waiting.slice(
      0,
      countWhile(waiting, ({ kind }) => kind !== 'turnEnded'),
    );
    const counts = inTurn.flatMap((record) => (record.kind === 'usage' ? [record.totalTokens] : []));
    recordedTokens = Math.max(recordedTokens, ...counts);
    if (turnHasEnded || recordedTokens < toldTokens) return inTurn.length;
    const passed = inTurn.findLastIndex((record) =>
      record.kind === 'item' ? told.has(record.id) : record.kind === 'usage' && record.totalTokens <= toldTokens,
    );
    // A call comes before its items. Its output waits, as it may tell of an item that the server has yet to end.
    return countWhile(inTurn, (record) => record.kind === 'response' && !record.isOutput, passed + 1);
  }

  return {
    decode(message) {
      const { method } = message;
      if (method === RAW_ITEM && !hasRawEvents) {
        hasRawEvents = true;
        close();
      }
      if (hasRawEvents || (!IN_STEP.has(method) && method !== 'turn/started')) return decode(message);
      const { turn, item, tokenUsage, turnId: about = readId(turn).id } = readParams(message.params);
      if (method === 'turn/started') {
        close();
        turnId = about;
        return decode(message);
      }
      tail ??= openTail();
      if (method === 'item/completed' && tail) told.add(readId(item).id);
      if (method === USAGE) toldTokens = readUsage(readUsage(tokenUsage).total).totalTokens ?? 0;
      const events = [...catchUp(method === 'turn/completed'), ...decode(message)];
      if (method === 'turn/completed') {
        close();
        turnId = undefined;
      }
      return events;
    },
    close,
  };
}
