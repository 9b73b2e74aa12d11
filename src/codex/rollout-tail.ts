import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { isObject, parseJson } from '../protocol/fields.js';

/** What a live source needs of a rollout's record. */
export type TailRecord =
  /** Something that the model said or was told. */
  | { readonly kind: 'response'; readonly payload: unknown; readonly isOutput: boolean }
  /** The end of an item, of which the live source tells too. */
  | { readonly kind: 'item'; readonly type: string; readonly id: string }
  | { readonly kind: 'usage'; readonly totalTokens: number }
  | { readonly kind: 'turnEnded' };

/** How often a rollout is read while the live source says nothing. */
export const POLL_MS = 500;

/** How far back the start of a turn that is under way is looked for. */
const LOOK_BACK = 2 * 2 ** 20;
const LONGEST_LINE = 4 * 2 ** 20;
const CHUNK = 256 * 1024;
/** A record's kind and ids lie within this many bytes of its start. */
const HEAD = 800;
const LF = 0x0a;

/**
 * Reads a rollout as Codex writes it, without ever waiting, so that its records can be put in order among live events.
 * A file that is missing or cannot be read has no records.
 */
export class RolloutTail {
  readonly #path: string;
  readonly #queue: TailRecord[] = [];
  #file: number | undefined;
  #offset: number | undefined;
  /** The line so far. Undefined while one is being passed over. */
  #line: Buffer | undefined = Buffer.alloc(0);
  readonly #start: string | Date;

  /** Reading begins with the turn that has this id, or with the first record since this time. */
  constructor(path: string, start: string | Date) {
    this.#path = path;
    this.#start = start;
  }

  /** Takes as many records from the front as `countDue` says, and gives the model's calls and outputs among them. */
  take(countDue: (waiting: readonly TailRecord[]) => number): unknown[] {
    this.#read();
    const due = this.#queue.splice(0, countDue(this.#queue));
    return due.flatMap((record) => (record.kind === 'response' ? [record.payload] : []));
  }

  close(): void {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }

  #read(): void {
    try {
      this.#file ??= openSync(this.#path, 'r');
      const { size } = fstatSync(this.#file);
      this.#offset ??= this.#findStart(this.#file, size);
      while (this.#offset < size) {
        const bytes = bytesAt(this.#file, this.#offset, Math.min(CHUNK, size - this.#offset));
        if (bytes.length === 0) return;
        this.#offset += bytes.length;
        this.#split(bytes);
      }
    } catch {
      // Codex creates the file only with the thread's first turn.
    }
  }

  #findStart(file: number, size: number): number {
    const from = Math.max(0, size - LOOK_BACK);
    const bytes = bytesAt(file, from, size - from);
    const found = typeof this.#start === 'string' ? bytes.indexOf(this.#start) : indexSince(bytes, this.#start);
    return from + bytes.lastIndexOf(LF, found < 0 ? bytes.length : found) + 1;
  }

  #split(bytes: Buffer): void {
    for (let start = 0; start < bytes.length; ) {
      const end = bytes.indexOf(LF, start);
      const part = bytes.subarray(start, end < 0 ? bytes.length : end);
      // The head of a line that is too long still tells which item it ends.
      if (this.#line && this.#line.length + part.length > LONGEST_LINE)
        this.#endLine(this.#line.subarray(0, HEAD), undefined);
      this.#line &&= this.#line.length === 0 ? part : Buffer.concat([this.#line, part]);
      if (end < 0) return;
      this.#endLine(this.#line, Buffer.alloc(0));
      start = end + 1;
    }
  }

  #endLine(line: Buffer | undefined, next: Buffer | undefined): void {
    const record = line && recordIn(line);
    if (record) this.#queue.push(record);
    this.#line = next;
  }
}

/** How many records from the front pass a test, counting on from `start`. */
export function countWhile(records: readonly TailRecord[], passes: (record: TailRecord) => boolean, start = 0): number {
  const stop = records.findIndex((record, index) => index >= start && !passes(record));
  return stop < 0 ? records.length : stop;
}

function indexSince(bytes: Buffer, time: Date): number {
  const since = time.toISOString();
  const stamps = bytes.toString('latin1').matchAll(/^\{"timestamp":"([^"]*)"/gm);
  return Array.from(stamps).find(([, stamp = '']) => stamp >= since)?.index ?? -1;
}

function bytesAt(file: number, position: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length);
  return buffer.subarray(0, readSync(file, buffer, 0, length, position));
}

/** Most of a rollout's bytes are in records that are told apart by their heads, and never parsed. */
function recordIn(line: Buffer): TailRecord | undefined {
  const head = line.toString('utf8', 0, HEAD);
  const kind = /"payload":\{"type":"(\w+)"/.exec(head)?.[1] ?? '';
  if (kind === 'item_completed') {
    const [, type = '', id = ''] = /"item":\{"type":"(\w+)".*?"id":"([^"]*)"/.exec(head) ?? [];
    return id === '' ? undefined : { kind: 'item', type, id };
  }
  const total = kind === 'token_count' ? /"total_tokens":(\d+)/.exec(head)?.[1] : undefined;
  if (total !== undefined) return { kind: 'usage', totalTokens: Number(total) };
  if (kind === 'task_complete' || kind === 'turn_aborted') return { kind: 'turnEnded' };
  const isWanted =
    /_call(?:_output)?$|^agent_message$/.test(kind) || (kind === 'message' && head.includes('"role":"user"'));
  const record = isWanted && head.includes('"type":"response_item"') ? parseJson(line.toString()) : undefined;
  return isObject(record)
    ? { kind: 'response', payload: record.payload, isOutput: kind.endsWith('_output') }
    : undefined;
}
