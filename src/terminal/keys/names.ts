import type { Input } from '../../input/input.js';

const SHIFT = 1;
export const ALT = 2;
const CTRL = 4;
/** Super, Hyper and Meta, which no binding can name. */
const OTHER_MODIFIERS = 8 | 16 | 32;

const CONTROL_NAMES: Record<number, string> = { 9: 'tab', 13: 'enter', 27: 'esc', 127: 'backspace' };
const PRINTABLE_NAMES: Record<string, string> = { ' ': 'space', '-': 'minus' };
const FINAL_NAMES: Record<string, string> = {
  A: 'up',
  B: 'down',
  C: 'right',
  D: 'left',
  F: 'end',
  H: 'home',
  M: 'enter',
  P: 'f1',
  Q: 'f2',
  R: 'f3',
  S: 'f4',
};
/** By the number before `~`. */
const EDITING_NAMES = ['', 'home', 'insert', 'delete', 'end', 'page-up', 'page-down', 'home', 'end'];
const FUNCTION_NUMBERS = [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34];

const LAST_LATIN = 0x24f;
const CYRILLIC_KEYS = 'фисвуапршолдьтщзйкыегмцчнябю';

// The kitty protocol numbers the keys that have no character from Unicode's private use area.
const KITTY_FIRST = 57344;
const KITTY_F13 = 57376;
const KITTY_KEYPAD = 57399;
const KITTY_LAST = 57454;
const KEYPAD_CHARACTERS = '0123456789./*-+\r=,';
const KEYPAD_NAMES = ['left', 'right', 'up', 'down', 'page-up', 'page-down', 'home', 'end', 'insert', 'delete'];

/** The key that types `character`, or that sends this control character. */
export function keyOfCharacter(character: string, modifiers = 0): Input {
  const code = character.charCodeAt(0);
  const control = CONTROL_NAMES[code];
  if (control) return key(control, modifiers);
  if (code < 32) return key(code === 0 ? 'space' : String.fromCharCode(code + 64).toLowerCase(), modifiers | CTRL);
  const isLetter = /^[a-z]$/i.test(character);
  const shift = isLetter && character <= 'Z' ? SHIFT : modifiers & SHIFT;
  const name = PRINTABLE_NAMES[character] ?? (isLetter ? character.toLowerCase() : character);
  const typed = modifiers & (CTRL | ALT) ? undefined : shift ? character.toUpperCase() : character;
  // A symbol such as `?` already tells of the Shift that it took.
  return key(name, (modifiers & ~SHIFT) | (isLetter || character === ' ' ? shift : 0), typed);
}

/** A key given by code point, as the kitty protocol and xterm's modifyOtherKeys do. `baseCode` is that of a US keyboard. */
export function keyOfCode(code: number, modifiers: number, shiftedCode?: number, baseCode?: number): Input | undefined {
  const isUnprintable = (code >= 0x80 && code < 0xa0) || (code >= 0xd800 && code < 0xe000) || !(code <= 0x10ffff);
  if (modifiers & OTHER_MODIFIERS || isUnprintable) return undefined;
  // Shortcuts are named by Latin letters, so on another alphabet they go by the key's place.
  const latin = code > LAST_LATIN && modifiers & (CTRL | ALT) ? baseCode || latinCode(code) : undefined;
  if (latin && latin < 0x7f) return keyOfCode(latin, modifiers);
  if (shiftedCode && modifiers & SHIFT) return keyOfCode(shiftedCode, modifiers);
  if (code < KITTY_FIRST || code > KITTY_LAST) return keyOfCharacter(String.fromCodePoint(code), modifiers);
  if (code >= KITTY_F13 && code < KITTY_F13 + 12) return key(`f${code - KITTY_F13 + 13}`, modifiers);
  const character = KEYPAD_CHARACTERS[code - KITTY_KEYPAD];
  if (character) return keyOfCharacter(character, modifiers);
  return namedKey(KEYPAD_NAMES[code - KITTY_KEYPAD - KEYPAD_CHARACTERS.length], modifiers);
}

/** A key given by the letter that ends its sequence. */
export function keyOfFinal(final: string, modifiers: number): Input | undefined {
  return final === 'Z' ? key('tab', modifiers | SHIFT) : namedKey(FINAL_NAMES[final], modifiers);
}

export function keyOfNumber(number: number, modifiers: number): Input | undefined {
  const index = FUNCTION_NUMBERS.indexOf(number);
  return namedKey(index < 0 ? EDITING_NAMES[number] : `f${index + 1}`, modifiers);
}

/** For terminals that do not tell a key's place. */
function latinCode(code: number): number | undefined {
  const character = String.fromCodePoint(code);
  const letter = 'abcdefghijklmnopqrstuvwxyz,.'[CYRILLIC_KEYS.indexOf(character.toLowerCase())];
  return (character === character.toLowerCase() ? letter : letter?.toUpperCase())?.charCodeAt(0);
}

function namedKey(name: string | undefined, modifiers: number): Input | undefined {
  return name && !(modifiers & OTHER_MODIFIERS) ? key(name, modifiers) : undefined;
}

function key(name: string, modifiers: number, text?: string): Input {
  const prefix =
    (modifiers & CTRL ? 'ctrl-' : '') + (modifiers & ALT ? 'alt-' : '') + (modifiers & SHIFT ? 'shift-' : '');
  return text ? { type: 'key', key: prefix + name, text } : { type: 'key', key: prefix + name };
}
