import type { Line, Style } from '../text/line.js';
import { styleCodes } from '../text/paint.js';
import { blend, type Theme } from '../text/theme.js';
import { graphemes, graphemeWidth, textWidth } from '../text/width.js';
import { moveRows, RESTORE_CURSOR, SAVE_CURSOR, toColumn } from './escapes.js';

const SWEEP_MS = 2000;
const FASTEST_STEP_MS = 32;
const BLINK_MS = 600;
const PADDING = 10;
const HALF_BAND = 5;

/** One stretch of animated text on screen, and how strongly each of its characters was last drawn. */
export interface Shimmer {
  readonly column: number;
  readonly characters: readonly string[];
  readonly drawn: number[];
}

export function findShimmers(line: Line): Shimmer[] {
  if (!line.some(({ style }) => style.shimmer)) return [];
  const found: Shimmer[] = [];
  let column = 0;
  for (const { text, style } of line) {
    if (style.shimmer) found.push({ column, characters: graphemes(text), drawn: [] });
    column += textWidth(text);
  }
  return found;
}

/**
 * The time to draw for at `now`, and how long that drawing lasts. The band moves a character at a time,
 * and spends part of each sweep clear of the text. Undefined if nothing shimmers.
 */
export function beatAt(
  rows: readonly (readonly Shimmer[])[],
  now: number,
  theme: Theme,
): { time: number; lastsMs: number } | undefined {
  let longest = 0;
  for (const row of rows) for (const { characters } of row) longest = Math.max(longest, characters.length);
  if (longest === 0) return undefined;
  const characterMs = SWEEP_MS / (longest + 2 * PADDING);
  const stepMs = Math.max(FASTEST_STEP_MS, characterMs);
  const time = (Math.floor(now / stepMs) + 0.5) * stepMs;
  // A blinking bullet never rests.
  const marginMs = theme.depth < 24 ? 0 : (PADDING - HALF_BAND) * characterMs;
  const restLeftMs = 2 * marginMs - ((time + marginMs) % SWEEP_MS);
  return { time, lastsMs: time - now + Math.max(stepMs / 2, restLeftMs) };
}

/** Redraws just the characters that look different at `time`, and leaves the cursor where it was. */
export function animate(rows: readonly (readonly Shimmer[])[], cursorRow: number, time: number, theme: Theme): string {
  const looks = looksFor(theme);
  let bytes = '';
  let penRow = cursorRow;
  for (const [row, shimmers] of rows.entries()) {
    let penColumn = -1;
    for (const { column: start, characters, drawn } of shimmers) {
      const blinks = theme.depth < 24 && characters.length === 1;
      const center = Math.floor(((time % SWEEP_MS) / SWEEP_MS) * (characters.length + 2 * PADDING)) - PADDING;
      let column = start;
      for (const [index, character] of characters.entries()) {
        const distance = Math.min(HALF_BAND, Math.abs(index - center));
        const look = blinks ? (Math.floor(time / BLINK_MS) % 2) * HALF_BAND : distance;
        const width = graphemeWidth(character);
        if (looks[drawn[index] ?? -1] !== looks[look] && character !== ' ') {
          const bold = bytes === '' && theme.depth === 24 ? '1;' : '';
          bytes += moveRows(row - penRow) + (column === penColumn ? '' : toColumn(column));
          bytes += `\x1b[${bold}${looks[look]}m${blinks && look > 0 ? '◦' : character}`;
          drawn[index] = look;
          penRow = row;
          penColumn = column + width;
        }
        column += width;
      }
    }
  }
  return bytes && SAVE_CURSOR + bytes + RESTORE_CURSOR;
}

const knownLooks = new WeakMap<Theme, string[]>();

/** The SGR parameters for each distance from the middle of the band. */
function looksFor(theme: Theme): string[] {
  const looks =
    knownLooks.get(theme) ??
    Array.from({ length: HALF_BAND + 1 }, (_, distance) => {
      const strength = (1 + Math.cos((Math.PI * distance) / HALF_BAND)) / 2;
      if (theme.depth < 24) return `0;${styleCodes(steppedStyle(strength), theme.depth) || 0}`;
      const fg = blend(theme.background ?? [255, 255, 255], theme.foreground ?? [128, 128, 128], strength * 0.9);
      return styleCodes({ fg }, theme.depth);
    });
  knownLooks.set(theme, looks);
  return looks;
}

function steppedStyle(strength: number): Style {
  return { dim: strength < 0.2, bold: strength >= 0.6 };
}
