import type { Cell } from '../session/cells.js';
import { EMPTY_RUN, type Run, type Step } from '../session/run.js';
import { update, updateAll } from '../session/update.js';
import { stampArrivals } from '../sources/arrival.js';
import { readRun } from '../sources/file.js';

/** A path, or a stream such as `process.stdin`. It may hold `codex exec --json` output or a rollout. */
export type RunInput = string | AsyncIterable<Uint8Array | string>;

/**
 * One step for each event, as it arrives. In a live stream, events that have no time get their time of arrival.
 * Throws a `UserError` if the input is unreadable or is not a Codex run.
 */
export async function* readSteps(input: RunInput): AsyncGenerator<Step> {
  let run = EMPTY_RUN;
  const batches = typeof input === 'string' ? readRun(input) : stampArrivals(readRun(bytesOf(input)), true);
  for await (const events of batches) {
    for (const event of events) {
      const step = update(run, event);
      run = step.run;
      yield step;
    }
  }
}

/** Every cell of a run, and how it stood at its end. */
export async function readWhole(input: RunInput): Promise<{ cells: Cell[]; run: Run }> {
  const cells: Cell[] = [];
  let run = EMPTY_RUN;
  for await (const events of readRun(typeof input === 'string' ? input : bytesOf(input))) {
    const step = updateAll(run, events);
    run = step.run;
    for (const cell of step.committed) cells.push(cell);
  }
  return { cells, run };
}

async function* bytesOf(stream: Exclude<RunInput, string>): AsyncGenerator<Uint8Array> {
  for await (const chunk of stream) yield typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
}
