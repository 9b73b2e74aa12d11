import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createKeyParser } from '../../src/terminal/keys/parser.js';
import { FUZZ } from '../support/fuzz.js';

const PIECES = [
  ...'\x1b\x1b[]OP_G\\;:?>$~u019AR a日😀\r\n\t\x07\x03\x7f\x9c',
  '\x1b[',
  '\x1b[200~',
  '\x1b[201~',
  '\x1b]11;rgb:1/2/3',
  '\x1b\\',
  '\x1b[1;5D',
  '\x1b[13;2u',
];

const BREAKS: Record<string, string> = { enter: '\n', 'ctrl-j': '\n', tab: '\t' };

/** The start of a paste without brackets is typed before it can be known for one, so text is compared as text. */
function outcome(reads: readonly string[]): { typed: string; reports: unknown[] } {
  const found = { typed: '', reports: [] as unknown[] };
  const parser = createKeyParser((inputs) => {
    for (const input of inputs) {
      if (input.type === 'paste') found.typed += input.text;
      else if (input.type === 'key') found.typed += input.text ?? BREAKS[input.key] ?? `<${input.key}>`;
      else found.reports.push(input);
    }
  });
  for (const read of reads) parser.push(read);
  vi.runAllTimers();
  // CR LF is two keys, but one line break in a paste.
  return { ...found, typed: found.typed.replace(/\n+/g, '\n') };
}

test('any chunking of the bytes gives the same keys', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const pieces = fc.array(fc.constantFrom(...PIECES), { maxLength: 24, size: 'max' });
  const property = fc.property(pieces, fc.infiniteStream(fc.boolean()), (parts, cuts) => {
    const bytes = parts.join('');
    const reads = [''];
    for (const character of bytes) reads.push(cuts.next().value ? character : reads.pop() + character);
    expect(outcome(reads)).toEqual(outcome([bytes]));
  });
  fc.assert(property, FUZZ);
});
