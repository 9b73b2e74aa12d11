import { createReadStream, fstatSync, openSync, type Stats, statSync } from 'node:fs';
import { Socket } from 'node:net';
import { addAbortSignal, type Readable } from 'node:stream';
import type { Event } from '../protocol/event.js';
import { stampArrivals } from './arrival.js';
import { CHUNK_BYTES, readRun } from './file.js';
import { followRun } from './follow.js';
import { addRolloutFacts } from './rollout-facts.js';
import type { Source } from './source.js';
import { sumAppendedRuns } from './usage.js';

/** Reads a file, or stdin for `-`, to its end. `live` lets a pipe's events take their time of arrival. */
export function readSource(path: string, { live }: { live: boolean }): Source {
  const stats = path === '-' ? fstatSync(0) : statSync(path);
  let bytesRead = 0;
  async function* counted(signal: AbortSignal): AsyncGenerator<Uint8Array> {
    const bytes = path === '-' ? process.stdin : openBytes(path, stats);
    for await (const chunk of addAbortSignal(signal, bytes)) {
      bytesRead += chunk.length;
      yield chunk;
    }
  }
  const source = createSource((signal) => {
    const events = readRun(counted(signal), path === '-' ? 'The input' : path);
    return live && !stats.isFile() ? stampArrivals(events, true) : events;
  });
  return { ...source, progress: () => (stats.isFile() && bytesRead < stats.size ? bytesRead / stats.size : undefined) };
}

/** Follows a regular file until it is closed or, with `awaitEnd`, until that resolves and the file has been read. */
export function followSource(
  path: string,
  awaitEnd?: (path: string, signal: AbortSignal) => Promise<void>,
  whole = false,
): Source {
  const isEmpty = statSync(path).size === 0;
  return createSource((signal) =>
    stampArrivals(followRun(path, signal, { ended: awaitEnd?.(path, signal), whole }), isEmpty),
  );
}

/** Read as a file, a silent pipe such as `<(command)` would block a thread, and with it our exit. */
function openBytes(path: string, stats: Stats): Readable {
  if (stats.isFIFO()) return new Socket({ fd: openSync(path, 'r'), writable: false });
  return createReadStream(path, { highWaterMark: CHUNK_BYTES });
}

function createSource(open: (signal: AbortSignal) => AsyncIterable<Event[]>): Source {
  const closing = new AbortController();
  let timed = false;
  async function* events(): AsyncGenerator<Event[]> {
    try {
      for await (const batch of sumAppendedRuns(addRolloutFacts(open(closing.signal)))) {
        if (closing.signal.aborted) return;
        timed ||= batch.some(({ at }) => at !== undefined);
        yield batch;
      }
    } catch (error) {
      if (!closing.signal.aborted) throw error;
    }
  }
  return { events: events(), now: () => (timed ? Date.now() : undefined), close: async () => closing.abort() };
}
