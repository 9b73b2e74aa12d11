import type { Input } from '../../input/input.js';
import type { Rgb } from '../../text/theme.js';
import { ALT, keyOfCode, keyOfFinal, keyOfNumber } from './names.js';

/** What the terminal itself has to say. */
export type Report =
  | { readonly type: 'focus'; readonly focused: boolean }
  | { readonly type: 'color'; readonly slot: 'foreground' | 'background'; readonly rgb: Rgb }
  /** Counted from 1. */
  | { readonly type: 'cursor'; readonly row: number; readonly column: number }
  /** The secondary device attributes. */
  | { readonly type: 'device'; readonly id: number; readonly version: number }
  | { readonly type: 'size'; readonly columns: number; readonly rows: number }
  | { readonly type: 'colorsChanged' }
  | { readonly type: 'wheel'; readonly direction: 'up' | 'down' }
  /** Whether the wheel sends arrow keys on the alternate screen. */
  | { readonly type: 'wheelMode'; readonly isOn: boolean }
  | { readonly type: 'pasteRefused' };

/** A control character or escape sequence. One that means nothing to us is skipped. */
export interface Sequence {
  readonly length: number;
  readonly meaning?: Input | Report;
}

// Each of these also matches an unfinished sequence, leaving its last group empty.
const CSI = /^\x1b\[(\[|[0-?]{0,256}[ -/]{0,4})([@-~]?)/;
const SS3 = /^\x1bO(\d?)([@-~]?)/;
const STRING = /^\x1b((?:\](?=\d|$)|P(?=[\d>!]|$)|_(?=G|$))[^\x00-\x1f\x9c]{0,65536})(?:(\x07|\x1b\\|\x9c)|\x1b$)?/;
const COLOR = /^\](1[01]);rgba?:([\da-f]{1,4})\/([\da-f]{1,4})\/([\da-f]{1,4})/i;

/** Reads what `text` starts with. Undefined while more may come, which after a `silent` spell it will not. */
export function readSequence(text: string, silent: boolean): Sequence | undefined {
  if (text[0] !== '\x1b') return { length: 1, meaning: text < '\x80' ? keyOfCode(text.charCodeAt(0), 0) : undefined };
  if (text.length === 1) return silent ? escapeKey() : undefined;
  if (text[1] === '\x1b') return readAfterEscape(text, silent);
  return readEscaped(text, silent, 0);
}

/** Some terminals send Alt as Esc before the key's own sequence. Anything else after Esc is a press of its own. */
function readAfterEscape(text: string, silent: boolean): Sequence | undefined {
  if (text.length === 2) return silent ? escapeKey() : undefined;
  if (text[2] !== '[' && text[2] !== 'O') return escapeKey();
  const next = readEscaped(text.slice(1), silent, ALT);
  return next && (next.meaning?.type === 'key' ? { ...next, length: next.length + 1 } : escapeKey());
}

function readEscaped(text: string, silent: boolean, modifiers: number): Sequence | undefined {
  // Older multiplexers report the mouse as three plain characters, which must not be taken for keys.
  if (text.startsWith('\x1b[M')) {
    if (text.length < 6) return silent ? { length: text.length } : undefined;
    return { length: 6, meaning: wheelReport(text.charCodeAt(3) - 32) };
  }
  const [whole = '', body = '', final] = CSI.exec(text) ?? SS3.exec(text) ?? STRING.exec(text) ?? [];
  const { length } = whole;
  if (final) {
    if (text[1] === '[') return { length, meaning: meaningOfCsi(body, final, modifiers) };
    if (text[1] === 'O') return { length, meaning: keyOfFinal(final, modifiers | modifiersOf(body)) };
    return { length, meaning: colorReport(body) };
  }
  if (length === text.length && !silent) return undefined;
  if (length > 2) return { length };
  const code = text.codePointAt(1) ?? 0;
  return { length: code > 0xffff ? 3 : 2, meaning: keyOfCode(code, ALT) };
}

function meaningOfCsi(body: string, final: string, held: number): Input | Report | undefined {
  const [first = '', second = '', third = ''] = body.split(';');
  if (body === '[') return keyOfNumber(11 + final.charCodeAt(0) - 'A'.charCodeAt(0), held);
  if (final === 'c' && first[0] === '>') return { type: 'device', id: Number(first.slice(1)), version: Number(second) };
  if (final === 't' && first === '8') return { type: 'size', columns: Number(third), rows: Number(second) };
  if (final === 'n' && first === '?997') return { type: 'colorsChanged' };
  if (final === 'y' && first === '?1007') return { type: 'wheelMode', isOn: second === '1$' };
  if (final === 'M' && first[0] === '<') return wheelReport(Number(first.slice(1)));
  const isRelease = second.endsWith(':3');
  if (/[^\d;:]/.test(body) || isRelease) return undefined;
  if (body === '' && (final === 'I' || final === 'O')) return { type: 'focus', focused: final === 'I' };
  if (final === 'R' && second) return { type: 'cursor', row: Number(first), column: Number(second) };
  const modifiers = held | modifiersOf(second);
  const [code = 0, shifted, base] = first.split(':').map(Number);
  if (final === 'u') return keyOfCode(code, modifiers, shifted, base);
  if (final === '~') return code === 27 ? keyOfCode(Number(third), modifiers) : keyOfNumber(code, modifiers);
  return code <= 1 && final < 'a' && final !== 'M' ? keyOfFinal(final, modifiers) : undefined;
}

/** The wheel is buttons 64 and 65, whichever of Shift, Alt and Ctrl (4, 8 and 16) are held. */
function wheelReport(button: number): Report | undefined {
  return (button & ~0b11101) === 64 ? { type: 'wheel', direction: button & 1 ? 'down' : 'up' } : undefined;
}

function modifiersOf(parameter: string): number {
  return (Number.parseInt(parameter, 10) || 1) - 1;
}

function colorReport(body: string): Report | undefined {
  const [, slot, red = '', green = '', blue = ''] = COLOR.exec(body) ?? [];
  if (!slot) return undefined;
  const channel = (hex: string): number => Math.round((Number.parseInt(hex, 16) * 255) / (16 ** hex.length - 1));
  return {
    type: 'color',
    slot: slot === '10' ? 'foreground' : 'background',
    rgb: [channel(red), channel(green), channel(blue)],
  };
}

function escapeKey(): Sequence {
  return { length: 1, meaning: { type: 'key', key: 'esc' } };
}
