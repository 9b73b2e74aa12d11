import { UserError } from '../errors.js';
import { detectDecoder } from '../protocol/detect.js';
import type { Decoder, Event } from '../protocol/event.js';
import { parseRecord } from './json-lines.js';
import type { RawLine } from './read-lines.js';

// How much else may come before a run's first record: a job's log can be long, but is seldom JSON.
const MAX_TEXT_LINES = 20_000;
const MAX_FOREIGN_RECORDS = 100;

/** Input that holds no record of a run. */
export class NotARunError extends UserError {}

/** Decodes lines as the kind of run that they turn out to be. Lines that are not JSON are taken for stderr. */
export async function* decodeLines(batches: AsyncIterable<RawLine[]>, name: string): AsyncGenerator<Event[]> {
  const refusal = (what: string): Error => new NotARunError(`${name} ${what}.`);
  const foreign = 'is not a Codex run: expected a rollout, or the output of `codex exec --json`';
  const events: Event[] = [];
  let decode: Decoder | undefined;
  let lineCount = 0;
  let foreignRecords = 0;
  /** Reported once something follows it: a last line that was cut short is only the end of the input. */
  let damaged = false;

  for await (const lines of batches) {
    for (const line of lines) {
      lineCount++;
      const record = typeof line === 'string' ? parseRecord(line) : undefined;
      if (damaged) events.push(warning('Skipped a line that is not valid JSON.'));
      damaged = decode !== undefined && !record && typeof line === 'string' && line.startsWith('{"');
      if (typeof line !== 'string') events.push(warning(line.missing));
      if (record) decode ??= detectDecoder(record)?.decode;
      if (record && decode) for (const event of decode(record)) events.push(event);
      if (decode) continue;
      if (record) foreignRecords++;
      if (lineCount > MAX_TEXT_LINES || foreignRecords > MAX_FOREIGN_RECORDS || events.length > 1)
        throw refusal(foreign);
    }
    if (decode && events.length > 0) yield events.splice(0);
  }
  if (!decode) throw refusal(lineCount === 0 ? 'is empty' : foreign);
}

function warning(text: string): Event {
  return { type: 'notice', level: 'warning', text };
}
