import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createKeyParser } from '../../src/terminal/keys/parser.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** The batches for these reads, with keys by name. A number is a silence of so many milliseconds. */
function batches(...reads: (string | number)[]): unknown[][] {
  const found: unknown[][] = [];
  const parser = createKeyParser((inputs) =>
    found.push(inputs.map((input) => (input.type === 'key' ? input.key : input))),
  );
  for (const read of reads) typeof read === 'string' ? parser.push(read) : vi.advanceTimersByTime(read);
  parser.dispose();
  return found;
}

function paste(text: string): object {
  return { type: 'paste', text };
}

test.each([
  ['aA? -日😀', 'a shift-a ? space minus 日 😀'],
  ['\x01\x08\x7f\x00\x1f\t\n\r', 'ctrl-a ctrl-h backspace ctrl-space ctrl-_ tab ctrl-j enter'],
  ['\x1br\x1bR\x1b,\x1b\r\x1b\x7f\x1b\x08', 'alt-r alt-shift-r alt-, alt-enter alt-backspace ctrl-alt-h'],
  ['\x1b[A\x1bOB\x1b[1;5C\x1b[1;4D\x1b\x1b[D\x1b[Z', 'up down ctrl-right alt-shift-left alt-left shift-tab'],
  ['\x1b[1~\x1b[F\x1b[3;2~\x1b[5~\x1bOM', 'home end shift-delete page-up enter'],
  ['\x1bOP\x1b[[B\x1b[1;2S\x1b[15~\x1b[24;5~\x1b[57387u', 'f1 f2 shift-f4 f5 ctrl-f12 f24'],
  [
    '\x1b[13;2u\x1b[27u\x1b[97;6u\x1b[99;69u\x1b[47:63;2u\x1b[57414u\x1b[57400u',
    'shift-enter esc ctrl-shift-a ctrl-c ? enter 1',
  ],
  ['\x1b[27;2;13~\x1b[27;6;65~\x1b[27;2;32~', 'shift-enter ctrl-shift-a shift-space'],
  ['\x1b\x1b', 'esc esc'],
  ['\x1b[', 'alt-['],
  ['\x1bPx\x1b]x', 'alt-shift-p x alt-] x'],
  ['abc\r', 'a b c enter'],
])('%j is %s', (bytes, keys) => {
  expect(batches(bytes, 5000).flat()).toEqual(keys.split(' '));
});

test.each([
  ['\x1b[O', { type: 'focus', focused: false }],
  ['\x1b]11;rgb:1e1e/0000/ffff\x1b\\', { type: 'color', slot: 'background', rgb: [30, 0, 255] }],
  ['\x1b]10;rgb:f/80/000\x07', { type: 'color', slot: 'foreground', rgb: [255, 128, 0] }],
  ['\x1b[12;40R', { type: 'cursor', row: 12, column: 40 }],
  ['\x1b[>84;0;0c', { type: 'device', id: 84 }],
])('%j is a report, however slowly it comes', (bytes, report) => {
  expect(batches(bytes.slice(0, 2), 20, bytes.slice(2, -1), bytes.length > 3 ? 200 : 0, bytes.slice(-1))).toMatchObject(
    [[report]],
  );
});

test.each([
  '\x1b[?62;4c',
  '\x1b[?1u',
  '\x1b[?2026;2$y',
  '\x1bP>|tmux 3.4\x1b\\',
  '\x1b_Gi=1;OK\x1b\\',
  '\x1b]4;1;rgb:0/0/0\x07',
  '\x1b[<0;3;4M',
  '\x1b[97;1:3u',
  '\x1b[97;9u',
  '\x1b[57441;2u',
  '\x1b[99999999999u',
  '\x1b[201~',
  '\x1b[1;',
  '\x9b',
])('%j is never typed', (bytes) => {
  expect(batches(bytes, 5000, 'a')).toEqual([['a']]);
});

test('typed text is one batch at once, and a lone Esc follows shortly', () => {
  expect(batches('ab', 'c\x1b[A')).toEqual([
    ['a', 'b'],
    ['c', 'up'],
  ]);
  expect(batches('\x1b')).toEqual([]);
  expect(batches('\x1b', 7, 'x')).toEqual([['esc'], ['x']]);
  expect(batches('a', 50, '\r')).toEqual([['a'], ['enter']]);
});

test('a bracketed paste keeps its escapes, and ends even if its bracket never comes', () => {
  expect(batches('\x1b[200~a\r\nb\r\x1b[A\x1b[2', 300, '01~\r')).toEqual([[paste('a\nb\n\x1b[A'), 'enter']]);
  expect(batches('\x1b[200~a', 5000, '\x03')).toEqual([[paste('a')], ['ctrl-c']]);
});

test('the newlines and tabs of a paste without brackets are not keys', () => {
  expect(batches('one\rtwo\r', 50, '\tthree\r', 200, '\r')).toEqual([[paste('one\ntwo\n\tthree\n')], ['enter']]);
  expect(batches('a', 2, '\r', 2, '\r', 2, 'b', 200)).toEqual([['a'], [paste('\n\nb')]]);
  expect(batches('x'.repeat(1001), 'y', '\x03')).toEqual([[paste(`${'x'.repeat(1001)}y`), 'ctrl-c']]);
});

test('a paste is refused past 10 MB, and keys work after it', () => {
  const reads = Array<string>(2560).fill('é'.repeat(2048));
  expect(batches('\x1b[200~', ...reads, '\x1b[201~')).toEqual([[paste(reads.join(''))]]);
  expect(batches('\x1b[200~', ...reads, '!\x1b[201~a')).toEqual([[{ type: 'pasteRefused' }, 'a']]);
});
