import path from 'node:path';
import type { Event } from '../protocol/event.js';
import type { FileChange, Item } from '../protocol/items.js';

/** What a rollout knows of a call and an exec stream does not. */
export interface Fact {
  readonly at?: number;
  readonly extra?: { readonly durationMs?: number } | { readonly changes: readonly FileChange[] };
}

export interface IndexedTurn {
  /** By `keyOf`, in order. */
  readonly facts: Map<string, Fact[]>;
  durationMs?: number;
}

export interface RolloutIndex {
  readonly turns: IndexedTurn[];
  cwd?: string;
}

/** Fills `index` as the events come. A rollout that cannot be read only adds nothing. */
export async function indexRollout(index: RolloutIndex, batches: AsyncIterable<readonly Event[]>): Promise<void> {
  let turn: IndexedTurn | undefined;
  try {
    for await (const events of batches) {
      for (const event of events) {
        if (event.type === 'session') index.cwd = event.info.cwd ?? index.cwd;
        if (event.type === 'turnEnded' && turn) turn.durationMs = event.durationMs;
        if (event.type === 'turnStarted') {
          // A turn whose start was not read has lost calls, and the rest could not be counted off.
          turn = event.at === undefined ? undefined : { facts: new Map() };
          if (turn) index.turns.push(turn);
        }
        const key = keyOf(event, index.cwd);
        if (key === undefined || !turn) continue;
        const facts = turn.facts.get(key) ?? [];
        facts.push({ at: event.at, extra: event.type === 'itemCompleted' ? extraOf(event.item) : undefined });
        turn.facts.set(key, facts);
      }
    }
  } catch {
    // What was read still holds.
  }
}

/** What a stream and a rollout both say of an event. Their ids differ. */
export function keyOf(event: Event, cwd = ''): string | undefined {
  if (event.type === 'usage') return `usage ${event.usage.input} ${event.usage.output}`;
  if (event.type !== 'itemCompleted') return undefined;
  const { item } = event;
  if (item.kind === 'command') return `command ${item.exitCode} ${item.command}`;
  if (item.kind === 'mcp') return `mcp ${item.server} ${item.tool} ${item.arguments}`;
  if (item.kind !== 'patch') return undefined;
  const paths = item.changes.map((change) => path.resolve(cwd, change.path));
  return `patch ${item.status} ${paths.sort().join('\n')}`;
}

function extraOf(item: Item): Fact['extra'] {
  if (item.kind === 'patch') return { changes: item.changes };
  return 'durationMs' in item ? { durationMs: item.durationMs } : undefined;
}
