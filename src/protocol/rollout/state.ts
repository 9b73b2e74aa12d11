import type { Event } from '../event.js';
import type { Item } from '../items.js';
import { OpenScripts } from '../scripts/open-scripts.js';

/** A rollout stores most things more than once: for the model, as an event and, in later releases, as an item. */
export type Origin = 'response' | 'event' | 'item';

export interface Call {
  /** Ours, as Codex's call ids repeat with some providers and across joined files. */
  readonly id: string;
  /** What the model asked for. Unknown while only events have told of the call. */
  request?: { readonly tool: string; readonly args: unknown };
  /** The item as it was started. */
  open?: Item;
  ended: boolean;
}

export interface Rollout {
  serial: number;
  /** `serial` as it was at the last header. */
  headerSerial?: number;
  /** Records numbered below this are a parent's context, copied for a sub-agent. */
  firstOwnOrdinal: number;
  reviewing: boolean;
  hasPromptEvents: boolean;
  hasMessageEvents: boolean;
  /** Whether commands are recorded as items, including those that a script runs. */
  hasItems: boolean;
  /** Set from a prompt or an error until the model next says or does something. */
  unanswered?: { readonly error?: string };
  /** Items that wait for what follows to show whether, or where, a person saw them. */
  held: Item[];
  shown: { readonly kind: string; readonly text: string; readonly origins: Origin[] }[];
  readonly calls: Map<string, Call>;
  /** Commands that the model left running, by process id. */
  readonly terminals: Map<string, Call>;
  readonly scripts: OpenScripts;
  /** The last turn has ended, and no other has begun. */
  isIdle: boolean;
  /** The goal as it was last told of. */
  goal?: string;
}

const CALLS_KEPT = 256;
const COPIES_KEPT = 64;

export function newRollout(): Rollout {
  return {
    serial: 0,
    firstOwnOrdinal: 0,
    reviewing: false,
    hasPromptEvents: false,
    hasMessageEvents: false,
    hasItems: false,
    held: [],
    shown: [],
    calls: new Map(),
    terminals: new Map(),
    scripts: new OpenScripts(),
    isIdle: false,
  };
}

export function nextId(rollout: Rollout): string {
  return `rollout-${++rollout.serial}`;
}

export function newCall(rollout: Rollout, callId: string): Call {
  const call = { id: nextId(rollout), ended: false };
  if (callId !== '') remember(rollout.calls, callId, call);
  return call;
}

/** Makes room among the two oldest calls. One that is still open goes to the back instead, to wait for its end. */
export function remember(calls: Map<string, Call>, key: string, call: Call): void {
  calls.delete(key);
  const [first, second] = calls.size >= CALLS_KEPT ? calls : [];
  for (const [oldKey, old] of first && second ? [first, second] : []) {
    calls.delete(oldKey);
    if (!old.ended) calls.set(oldKey, old);
  }
  calls.set(key, call);
}

export function start(call: Call, item: Item): Event[] {
  call.open = item;
  return [{ type: 'itemStarted', item }];
}

/** The first record to tell of a call's end is the one that shows. */
export function end(call: Call, item: Item | undefined): Event[] {
  if (call.ended) return [];
  call.ended = true;
  call.open = undefined;
  call.request &&= { tool: call.request.tool, args: undefined };
  return item ? [completed(item)] : [];
}

export function completed(item: Item): Event {
  return { type: 'itemCompleted', item };
}

/**
 * Whether this is the first copy of something that has no id. The model's copy may hold markup that the others lack,
 * so it needs only a twin of the same kind.
 */
export function isFirstCopy(rollout: Rollout, kind: string, text: string, origin: Origin): boolean {
  const unmatched = rollout.shown.filter((copy) => copy.kind === kind && !copy.origins.includes(origin));
  const trimmed = text.trim();
  const twin = unmatched.find((copy) => copy.text === trimmed) ?? (origin === 'response' ? unmatched[0] : undefined);
  if (twin) twin.origins.push(origin);
  else rollout.shown = [...rollout.shown.slice(-COPIES_KEPT), { kind, text: trimmed, origins: [origin] }];
  return !twin;
}
