import type { Event, TurnOutcome } from '../../src/protocol/event.js';
import type { CommandItem, Item } from '../../src/protocol/items.js';
import type { Cell } from '../../src/run/cells.js';
import { EMPTY_RUN } from '../../src/run/run.js';
import { update } from '../../src/run/update.js';
import { classify } from '../../src/shell/classify.js';

export const begin = (turnId = 't1'): Event => ({ type: 'turnStarted', turnId });
export const end = (outcome: TurnOutcome = 'completed', turnId = 't1'): Event => ({
  type: 'turnEnded',
  turnId,
  outcome,
});
export const start = (item: Item): Event => ({ type: 'itemStarted', item });
export const complete = (item: Item): Event => ({ type: 'itemCompleted', item });
export const says = (id: string, text: string): Event => ({ type: 'delta', of: 'message', id, text });
export const message = (id: string, text: string): Item => ({ kind: 'message', id, text });

/** A finished command whose id is its script. */
export function command(script: string, more: Partial<CommandItem> = {}): CommandItem {
  const actions = classify(['sh', '-c', script]);
  return { kind: 'command', id: script, command: script, actions, status: 'completed', output: '', ...more };
}

export function reduce(events: readonly Event[]) {
  let run = EMPTY_RUN;
  const cells: Cell[] = [];
  for (const event of events) {
    const step = update(run, event);
    run = step.run;
    cells.push(...step.committed);
  }
  return { run, cells, history: cells.map(describe), active: run.active.map(describe) };
}

function describe(cell: Cell): string {
  if (cell.kind === 'command') return `${cell.status} ${cell.command}`;
  if (cell.kind === 'explore') return `explore ${cell.calls.map((call) => call.command).join(', ')}`;
  if (cell.kind === 'terminal') return `terminal ${cell.input || 'waited'}`;
  if (cell.kind === 'message') return `says ${cell.text}`;
  if (cell.kind === 'notice') return cell.level;
  return 'status' in cell ? `${cell.status} ${cell.kind}` : cell.kind;
}
