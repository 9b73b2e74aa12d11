import type { Color } from './line.js';

export type Rgb = readonly [red: number, green: number, blue: number];

/** Bits of colour: none (attributes only), 16 colours, 256, or true colour. */
export type ColorDepth = 1 | 4 | 8 | 24;

/** What is known of the terminal's colours. An unknown background counts as dark. */
export interface Theme {
  readonly depth: ColorDepth;
  readonly foreground?: Rgb;
  readonly background?: Rgb;
  /** The screen is read aloud, so nothing may be told by looks alone. */
  readonly screenReader?: boolean;
}

export const DEFAULT_THEME: Theme = { depth: 24 };

export function isLight({ background }: Theme): boolean {
  return background !== undefined && 0.299 * background[0] + 0.587 * background[1] + 0.114 * background[2] > 128;
}

/** `top` laid over `bottom` at `opacity`. */
export function blend(top: Rgb, bottom: Rgb, opacity: number): Color {
  const channel = (index: 0 | 1 | 2): number => Math.floor(top[index] * opacity + bottom[index] * (1 - opacity));
  return `#${((channel(0) << 16) | (channel(1) << 8) | channel(2)).toString(16).padStart(6, '0')}`;
}

/** The tint behind user messages, the composer and dialogs. */
export function panelBackground(theme: Theme): Color | undefined {
  if (!theme.background || theme.depth < 8) return undefined;
  return isLight(theme) ? blend([0, 0, 0], theme.background, 0.04) : blend([255, 255, 255], theme.background, 0.12);
}
