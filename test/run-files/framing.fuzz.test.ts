import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../src/errors.js';
import { readRun } from '../../src/run-files/file.js';
import { createLineSplitter } from '../../src/run-files/json-lines.js';
import { FUZZ } from '../support/fuzz.js';
import { collect, DONE, jsonl, message, OPENING, textsOf } from './runs.js';

const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });

function cut<Whole extends { length: number; slice(from: number, to: number): Whole }>(
  whole: Whole,
  by: number[],
): Whole[] {
  const parts: Whole[] = [];
  for (let at = 0; at < whole.length; ) {
    const size = by[parts.length % by.length] ?? 1;
    parts.push(whole.slice(at, at + size));
    at += size;
  }
  return parts;
}

test('any chunking gives the same lines, and one report for each that is too long', () => {
  const texts = fc.string({ unit: fc.constantFrom('a', 'é', '語', '\n', '\r', '\u2028', '\x85'), size: 'medium' });
  const property = fc.property(texts, sizes, fc.integer({ min: 1, max: 30 }), (text, by, limit) => {
    const seen: (string | undefined)[] = [];
    const splitter = createLineSplitter(
      (line) => seen.push(line),
      () => seen.push(undefined),
      limit,
    );
    for (const part of cut(text, by)) splitter.push(part);
    splitter.end();
    const lines = text.split('\n').filter(Boolean);
    expect(seen).toEqual(lines.map((line) => (Buffer.byteLength(line) > limit ? undefined : line)));
  });
  fc.assert(property, FUZZ);
});

test('any chunking of any encoding gives the same messages', async () => {
  const encodings = fc.constantFrom(
    (text: string) => Buffer.from(text),
    (text: string) => Buffer.from(`\ufeff${text}`),
    (text: string) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
    (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  );
  const texts = fc.array(fc.string({ unit: fc.oneof(fc.string({ unit: 'binary', maxLength: 1 }), fc.constant('}')) }));
  const property = fc.asyncProperty(texts, encodings, sizes, async (said, encode, by) => {
    const bytes = new Uint8Array(encode(jsonl(...OPENING, ...said.map(message), DONE)));
    expect(textsOf(await collect(readRun(Readable.from(cut(bytes, by)))))).toEqual(said);
  });
  await fc.assert(property, FUZZ);
});

test('damaged bytes are read or refused, never a crash', async () => {
  const run = Buffer.from(jsonl(...OPENING, message('Hello'), DONE));
  const starts = fc.constantFrom([], [0xff, 0xfe], [0x28, 0xb5, 0x2f, 0xfd]);
  const property = fc.asyncProperty(starts, fc.nat(run.length), fc.uint8Array(), async (start, at, junk) => {
    const bytes = Buffer.concat([Buffer.from(start), run.subarray(0, at), junk, run.subarray(at)]);
    await collect(readRun(Readable.from([bytes]))).then(
      (events) => expect(events.at(-1)).toEqual({ type: 'inputEnded' }),
      (error) => expect(error).toBeInstanceOf(UserError),
    );
  });
  await fc.assert(property, FUZZ);
});
