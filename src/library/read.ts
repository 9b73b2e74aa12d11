import { Readable } from 'node:stream';
import type { Event } from '../protocol/event.js';
import type { Cell } from '../run/cells.js';
import { EMPTY_RUN, type Run, type Step } from '../run/run.js';
import { update, updateAll } from '../run/update.js';
import { stampArrivals } from '../run-files/arrival.js';
import { readRun } from '../run-files/file.js';
import { sumAppendedRuns } from '../run-files/usage.js';

/** A path, or a stream such as `process.stdin`. It may hold `codex exec --json` output or a rollout. */
export type RunInput = string | AsyncIterable<Uint8Array | string>;

/**
 * One step for each event, as it arrives. In a live stream, events that have no time get their time of arrival.
 * Throws a `UserError` if the input is unreadable or is not a Codex run.
 */
export async function* readSteps(input: RunInput): AsyncGenerator<Step> {
  let run = EMPTY_RUN;
  for await (const events of batchesOf(input, true)) {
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
  for await (const events of batchesOf(input, false)) {
    const step = updateAll(run, events);
    run = step.run;
    for (const cell of step.committed) cells.push(cell);
  }
  return { cells, run };
}

async function* batchesOf(input: RunInput, live: boolean): AsyncGenerator<Event[]> {
  if (typeof input === 'string') return yield* sumAppendedRuns(readRun(input));
  // It may fail before we begin to read, and reading then meets the error.
  const stream = (input instanceof Readable ? input : Readable.from(input)).on('error', () => {});
  try {
    const batches = sumAppendedRuns(readRun(bytesOf(stream)));
    yield* live ? stampArrivals(batches, true) : batches;
  } finally {
    // A silent pipe would keep the process alive after the caller has left its loop.
    stream.destroy();
  }
}

async function* bytesOf(stream: Readable): AsyncGenerator<Uint8Array> {
  for await (const chunk of stream) yield typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
}
