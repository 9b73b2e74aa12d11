import type { Cell } from './cells.js';
import type { Draft } from './draft.js';

/*
 * An event costs as much as there are active cells. So that thousands of open calls stay cheap, those past the limit
 * are only noted. Each is committed when it ends or, failing that, when its turn does.
 */

const MOST_ACTIVE = 256;

/** A call that found no room or, without `cell`, the end of some call since. It links to the entry before it. */
export interface Overflow {
  readonly id: string;
  readonly cell?: Cell;
  readonly earlier?: Overflow;
}

/** Notes a call that has just started, if there is no room for it among the active cells. */
export function overflows({ active, memory }: Draft, cell: Cell): boolean {
  let count = 0;
  for (const each of active) count += each.kind === 'explore' ? each.calls.length : 1;
  if (count >= MOST_ACTIVE) memory.overflow = { id: cell.id, cell, earlier: memory.overflow };
  return count >= MOST_ACTIVE;
}

/** Empties the notes, and gives the calls in them that never ended, oldest first. */
export function takeOverflow({ memory, terminals }: Draft): Cell[] {
  const seen = new Set(terminals.map(({ id }) => id));
  const open: Cell[] = [];
  for (let entry = memory.overflow; entry; entry = entry.earlier) {
    if (entry.cell && !seen.has(entry.id)) open.push(entry.cell);
    seen.add(entry.id);
  }
  memory.overflow = undefined;
  return open.reverse();
}
