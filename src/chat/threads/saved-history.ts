import { stat } from 'node:fs/promises';
import type { Event, Usage } from '../../protocol/event.js';
import type { Cell } from '../../run/cells.js';
import { EMPTY_RUN } from '../../run/run.js';
import { updateAll } from '../../run/update.js';
import { readTail } from '../../run-files/tail.js';

/** Only this much of a rollout's end is restored, so that a thread of any length opens at once. */
const MOST_BYTES = 32 * 2 ** 20;
const CUT = 'The start of this long thread is not shown. `codex-ink show` prints all of it.';

/** A thread's cells from its rollout, which unlike the server's reply has the commands. Rewound turns are left out. */
export async function savedHistory(rollout: string): Promise<{ cells: Cell[]; usage?: Usage }> {
  const { skipped, events } = await readTail(rollout, (await stat(rollout)).size - MOST_BYTES);
  const cells: Cell[] = skipped > 0 ? [{ kind: 'notice', id: 'cut', level: 'info', text: CUT }] : [];
  let run = EMPTY_RUN;
  const apply = (batch: readonly Event[]): void => {
    const step = updateAll(run, batch);
    run = step.run;
    for (const cell of step.committed) if (isRestored(cell)) cells.push(cell);
  };
  for await (const batch of events) {
    let from = 0;
    for (const [index, event] of batch.entries()) {
      if (event.type !== 'notice' || !event.rolledBackTurns) continue;
      apply([...batch.slice(from, index), { type: 'inputEnded' }]);
      dropMessages(cells, event.rolledBackTurns);
      from = index + 1;
    }
    apply(batch.slice(from));
  }
  apply([{ type: 'inputEnded' }]);
  return { cells, usage: run.usage };
}

/** As in Codex, only a live turn ends with a rule. */
function isRestored(cell: Cell): boolean {
  return cell.kind !== 'header' && !(cell.kind === 'separator' && cell.workedMs !== undefined);
}

function dropMessages(cells: Cell[], count: number): void {
  for (let left = count; left > 0 && cells.length > 0; ) if (cells.pop()?.kind === 'user') left--;
}
