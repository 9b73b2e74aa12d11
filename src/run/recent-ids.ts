/** The last thousand or so ids that were added. Immutable, and cheap both to add to and to search. */
export interface RecentIds {
  readonly newest: readonly string[];
  readonly batches: readonly ReadonlySet<string>[];
}

const BATCH_SIZE = 64;
const BATCHES_KEPT = 16;

export const NO_IDS: RecentIds = { newest: [], batches: [] };

export function withId({ newest, batches }: RecentIds, id: string): RecentIds {
  if (newest.length < BATCH_SIZE) return { newest: [...newest, id], batches };
  return { newest: [id], batches: [...batches.slice(1 - BATCHES_KEPT), new Set(newest)] };
}

export function hasId({ newest, batches }: RecentIds, id: string): boolean {
  return newest.includes(id) || batches.some((batch) => batch.has(id));
}
