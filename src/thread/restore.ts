import type { Event } from '../protocol/event.js';
import type { Cell } from '../run/cells.js';
import { EMPTY_RUN, type Run } from '../run/run.js';
import { updateAll } from '../run/update.js';
import type { TurnRecord } from './thread.js';

/** What a thread had said and done before we opened it. */
export interface Past {
  readonly cells: readonly Cell[];
  readonly run: Run;
  readonly turns: readonly TurnRecord[];
}

export const NO_PAST: Past = { cells: [], run: EMPTY_RUN, turns: [] };

/** Replays a thread's recorded events. Rewound turns are left out. */
export async function restorePast(
  batches: AsyncIterable<readonly Event[]> | Iterable<readonly Event[]>,
  ending: 'has ended' | 'may go on' = 'has ended',
): Promise<Past> {
  const cells: Cell[] = [];
  const turns: TurnRecord[] = [];
  let run = EMPTY_RUN;
  const record = (events: readonly Event[]): void => {
    const step = updateAll(run, events);
    run = step.run;
    for (const cell of step.committed) if (isRestored(cell)) cells.push(cell);
  };
  for await (const batch of batches) {
    let from = 0;
    for (const [index, event] of batch.entries()) {
      if (event.type === 'turnStarted') {
        record(batch.slice(from, index + 1));
        turns.push({ id: event.turnId, startedAt: event.at, firstCell: cells.length });
      } else if (event.type === 'notice' && event.rolledBackTurns) {
        record([...batch.slice(from, index), { type: 'inputEnded' }]);
        dropPrompts(cells, event.rolledBackTurns);
        while ((turns.at(-1)?.firstCell ?? -1) >= cells.length) turns.pop();
      } else continue;
      from = index + 1;
    }
    record(batch.slice(from));
  }
  if (ending === 'has ended') record([{ type: 'inputEnded' }]);
  return { cells, run, turns };
}

/** As in Codex, only a live turn ends with a rule, unless the rule has something to say. */
function isRestored(cell: Cell): boolean {
  if (cell.kind === 'separator') return cell.workedMs === undefined || Boolean(cell.files || cell.failures);
  return cell.kind !== 'header';
}

function dropPrompts(cells: Cell[], count: number): void {
  for (let left = count; left > 0 && cells.length > 0; ) if (cells.pop()?.kind === 'user') left--;
}
