import { UserError } from '../errors.js';
import { detectDecoder } from '../protocol/detect.js';
import type { Decoder, Event } from '../protocol/event.js';
import { parseRecord } from './json-lines.js';
import type { RawLine } from './read-lines.js';
import { LONGEST_TEXT, shortenTexts } from './shorten.js';

// How much else may come before a run's first record: a job's log can be long, but is seldom JSON.
const MAX_TEXT_LINES = 20_000;
const MAX_FOREIGN_RECORDS = 100;
const FOREIGN = 'is not a Codex run: expected a rollout, or the output of `codex exec --json`';
const SPREAD_HINT = 'Each record must be on a line of its own; `jq -c .` (or `.[]`, for an array) restores that';
const INVALID = 'Skipped a line that is not valid JSON.';

// Quotes inside a JSON string are escaped, so this never matches text that a record merely holds.
const RECORD_START = /(?!^)\{"(?:type": ?"(?:thread|turn|item)\.|timestamp": ?")/;

/** Whether a notice is one of those that stand for a part of the file that was not read. */
export function isGapNotice(text: string): boolean {
  return /^(?:Skipped a line |This thread continues |The first \d+ MB are not shown)/.test(text);
}

/** Input that holds no record of a run. */
export class NotARunError extends UserError {}

/** Decodes lines as the kind of run that they turn out to be. Lines that are not JSON are taken for stderr. */
export async function* decodeLines(batches: AsyncIterable<RawLine[]>, name: string): AsyncGenerator<Event[]> {
  const events: Event[] = [];
  let decode: Decoder | undefined;
  let lineCount = 0;
  let foreignRecords = 0;
  let warnings = 0;
  /** Reported once something follows it: a last line that was cut short is only the end of the input. */
  let damaged: string | undefined;
  let isSpreadJson = false;
  const foreign = (): string => (isSpreadJson ? `${FOREIGN}. ${SPREAD_HINT}` : FOREIGN);

  function warn(text: string): void {
    // The count keeps it from passing for a repeat.
    events.push({ type: 'notice', level: 'warning', text: ++warnings === 1 ? text : `${text} (gap ${warnings})` });
  }

  function readLine(line: string): void {
    const record = recordIn(line);
    damaged = decode && !record && line.startsWith('{"') ? line : undefined;
    isSpreadJson ||= lineCount === 0 && /^(?:\{$|\[(?:$|\{))/.test(line);
    if (!record) return;
    decode ??= detectDecoder(record)?.decode;
    if (decode)
      for (const event of decode(record)) events.push(line.length > LONGEST_TEXT ? shortenTexts(event) : event);
    else foreignRecords++;
  }

  for await (const lines of batches) {
    for (const line of lines) {
      if (damaged) warn(INVALID);
      damaged = undefined;
      if (typeof line === 'string') readLine(line);
      else warn(line.missing);
      if (!decode && (++lineCount > MAX_TEXT_LINES || foreignRecords > MAX_FOREIGN_RECORDS || warnings > 1)) {
        throw new NotARunError(`${name} ${foreign()}.`);
      }
    }
    if (decode && events.length > 0) yield events.splice(0);
  }
  if (!decode) throw new NotARunError(`${name} ${lineCount === 0 ? 'is empty' : foreign()}.`);
  if (!damaged?.endsWith('}')) return;
  warn(INVALID);
  yield events;
}

/** A record may follow a log's own prefix, a piece of stderr, or the half line that a killed run left. */
export function recordIn(line: string): Record<string, unknown> | undefined {
  const record = parseRecord(line);
  const start = record ? -1 : line.search(RECORD_START);
  return start === -1 ? record : parseRecord(line.slice(start));
}
