import stringWidth from 'string-width';
import type { Line } from './line.js';
import { remembering } from './remember.js';

// Characters that are a whole grapheme by themselves: Latin, Greek, Cyrillic, punctuation, arrows and box drawing.
const NARROW =
  '\\x20-\\x7e\\xa0-\\xac\\xae-\\u02ff\\u0370-\\u0482\\u2010-\\u2027\\u2030-\\u205e\\u2190-\\u22ff\\u2500-\\u25fc\\u26a0\\u2713-\\u2718';
// Kana, ideographs, Hangul syllables and full-width forms.
const WIDE =
  '\\u3000-\\u3029\\u3041-\\u3096\\u30a0-\\u30ff\\u3400-\\u4dbf\\u4e00-\\u9fff\\uac00-\\ud7a3\\uff01-\\uff60';
const NOT_NARROW = new RegExp(`[^${NARROW}]`);
const NOT_SIMPLE = new RegExp(`[^${NARROW}${WIDE}]`);
// Other characters, with the neighbours that they may join. A space ends a run, so that most runs are short and known.
const COMPLEX_RUN = new RegExp(`[${NARROW}${WIDE}]?(?:${NOT_SIMPLE.source}+(?:(?! )[${NARROW}${WIDE}])?)+`, 'g');
const FIRST_WIDE = 0x3000;

// The segmenter's cost grows with the square of what it is given.
const SEGMENT_WINDOW = 256;
const complexWidth = remembering((grapheme: string) => stringWidth(grapheme));
const shortRunGraphemes = remembering(segment);
const SHORT_RUN = 16;
let segmenter: Intl.Segmenter | undefined;

/** Columns that sanitised text takes. */
export function textWidth(text: string): number {
  if (!NOT_NARROW.test(text)) return text.length;
  let width = 0;
  if (NOT_SIMPLE.test(text)) for (const grapheme of graphemes(text)) width += graphemeWidth(grapheme);
  else for (let at = 0; at < text.length; at++) width += simpleWidth(text, at);
  return width;
}

export function lineWidth(line: Line): number {
  let width = 0;
  for (const part of line) width += textWidth(part.text);
  return width;
}

export function graphemeWidth(grapheme: string): number {
  return grapheme.length === 1 && !NOT_SIMPLE.test(grapheme) ? simpleWidth(grapheme, 0) : complexWidth(grapheme);
}

function simpleWidth(text: string, at: number): number {
  return text.charCodeAt(at) >= FIRST_WIDE ? 2 : 1;
}

/** What a reader sees as single characters, in linear time. */
export function graphemes(text: string): string[] {
  if (!NOT_SIMPLE.test(text)) return text.split('');
  const found: string[] = [];
  let at = 0;
  for (const { 0: run, index } of text.matchAll(COMPLEX_RUN)) {
    while (at < index) found.push(text.charAt(at++));
    for (const piece of run.length <= SHORT_RUN ? shortRunGraphemes(run) : segment(run)) found.push(piece);
    at += run.length;
  }
  while (at < text.length) found.push(text.charAt(at++));
  return found;
}

function segment(text: string): string[] {
  segmenter ??= new Intl.Segmenter();
  const found: string[] = [];
  for (let at = 0; at < text.length; ) {
    const end = at + SEGMENT_WINDOW + ((text.codePointAt(at + SEGMENT_WINDOW - 1) ?? 0) > 0xffff ? 1 : 0);
    const pieces = Array.from(segmenter.segment(text.slice(at, end)), (piece) => piece.segment);
    // The window may have cut its last piece short.
    if (end < text.length && pieces.length > 1) pieces.pop();
    for (const piece of pieces) {
      found.push(piece);
      at += piece.length;
    }
  }
  return found;
}

/** The length of the longest run of whole graphemes from `from` that fits in `width` columns. */
export function fittingLength(text: string, from: number, width: number): number {
  const room = Math.max(0, width);
  const ahead = text.slice(from, from + room + 1);
  if (!NOT_NARROW.test(ahead)) return Math.min(room, ahead.length);
  if (NOT_SIMPLE.test(ahead)) return complexFittingLength(text, from, room);
  let used = 0;
  for (let at = 0; at < ahead.length; at++) {
    used += simpleWidth(ahead, at);
    if (used > room) return at;
  }
  return ahead.length;
}

function complexFittingLength(text: string, from: number, room: number): number {
  for (let reach = room + 8; ; reach *= 4) {
    const window = text.slice(from, from + reach);
    const pieces = graphemes(window);
    const whole = from + reach >= text.length;
    if (!whole) pieces.splice(-2);
    let length = 0;
    let used = 0;
    for (const piece of pieces) {
      used += graphemeWidth(piece);
      if (used > room) return length;
      length += piece.length;
    }
    if (whole) return length;
  }
}
