import stringWidth from 'string-width';
import type { Line } from './line.js';

// Characters that are a whole grapheme by themselves: Latin, Greek, Cyrillic, punctuation, arrows and box drawing.
const NARROW =
  '\\x20-\\x7e\\xa0-\\xac\\xae-\\u02ff\\u0370-\\u0482\\u2010-\\u2027\\u2030-\\u205e\\u2190-\\u22ff\\u2500-\\u25fc\\u26a0\\u2713-\\u2718';
// Kana, ideographs, Hangul syllables and full-width forms.
const WIDE =
  '\\u3000-\\u3029\\u3041-\\u3096\\u30a0-\\u30ff\\u3400-\\u4dbf\\u4e00-\\u9fff\\uac00-\\ud7a3\\uff01-\\uff60';
const NOT_NARROW = new RegExp(`[^${NARROW}]`);
const NOT_SIMPLE = new RegExp(`[^${NARROW}${WIDE}]`);
const FIRST_WIDE = 0x3000;

// The segmenter's cost grows with the square of what it is given.
const SEGMENT_WINDOW = 256;
const MAX_REMEMBERED = 4096;
const rememberedWidths = new Map<string, number>();
let segmenter: Intl.Segmenter | undefined;

/** Columns that sanitised text takes. */
export function textWidth(text: string): number {
  if (!NOT_NARROW.test(text)) return text.length;
  let width = 0;
  if (NOT_SIMPLE.test(text)) for (const grapheme of graphemes(text)) width += graphemeWidth(grapheme);
  else for (let at = 0; at < text.length; at++) width += text.charCodeAt(at) >= FIRST_WIDE ? 2 : 1;
  return width;
}

export function lineWidth(line: Line): number {
  let width = 0;
  for (const part of line) width += textWidth(part.text);
  return width;
}

export function graphemeWidth(grapheme: string): number {
  if (grapheme.length === 1 && !NOT_SIMPLE.test(grapheme)) return grapheme.charCodeAt(0) >= FIRST_WIDE ? 2 : 1;
  let width = rememberedWidths.get(grapheme);
  if (width === undefined) {
    if (rememberedWidths.size >= MAX_REMEMBERED) rememberedWidths.clear();
    width = stringWidth(grapheme);
    rememberedWidths.set(grapheme, width);
  }
  return width;
}

/** What a reader sees as single characters, in linear time. */
export function graphemes(text: string): string[] {
  if (!NOT_SIMPLE.test(text)) return text.split('');
  segmenter ??= new Intl.Segmenter();
  const found: string[] = [];
  for (let at = 0; at < text.length; ) {
    const end = at + SEGMENT_WINDOW + ((text.codePointAt(at + SEGMENT_WINDOW - 1) ?? 0) > 0xffff ? 1 : 0);
    const pieces = Array.from(segmenter.segment(text.slice(at, end)), ({ segment }) => segment);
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
  for (let reach = room + 2; ; reach *= 4) {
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
