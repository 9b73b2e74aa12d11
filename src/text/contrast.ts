import type { Color, Line, Style } from './line.js';
import { channelsOf, nearestOf8, nearestOf256 } from './paint.js';
import { blend, isLight, type Rgb, type Theme } from './theme.js';

/** What WCAG asks of body text. */
const LEAST_CONTRAST = 4.5;
/**
 * The colours of the usual 16 that are too pale for white: xterm's shade, to darken where there are more colours,
 * and what stands in where there are not. Green stays, because it means success.
 */
const PALE: Record<number, readonly [shade: Color, standIn: Color | undefined]> = {
  2: ['#00cd00', 2],
  3: ['#cdcd00', undefined],
  6: ['#00cdcd', 4],
  7: ['#e5e5e5', undefined],
  10: ['#00ff00', 2],
  11: ['#ffff00', undefined],
  14: ['#00ffff', 4],
  15: ['#ffffff', undefined],
};
/** Rules are meant to be faint. */
const RULE = /^[─━ ]*$/;

/** On a light background, darkens text until it can be read. Commands choose their colours for a dark one. */
export function readableOnLight(line: Line, theme: Theme): Line {
  if (!isLight(theme) || theme.depth === 1) return line;
  return line.map((part) =>
    part.style.fg === undefined || RULE.test(part.text) ? part : { ...part, style: readableStyle(part.style, theme) },
  );
}

let known = { theme: undefined as Theme | undefined, styles: new WeakMap<Style, Style>() };

function readableStyle(style: Style, theme: Theme): Style {
  if (known.theme !== theme) known = { theme, styles: new WeakMap() };
  const readable = known.styles.get(style) ?? { ...style, fg: readableColor(style, theme) };
  known.styles.set(style, readable);
  return readable;
}

function readableColor({ fg, bg }: Style, theme: Theme): Color | undefined {
  // Whoever put text on one of the terminal's own colours chose the two together.
  if (fg === undefined || isNamed(bg)) return fg;
  const background = bg === undefined ? theme.background : channelsOf(bg);
  if (!background || !isLight({ ...theme, background })) return fg;
  const named = isNamed(fg) ? Number(fg) : theme.depth === 4 ? nearestOf8(channelsOf(fg)) : undefined;
  const pale = PALE[named ?? -1];
  if (named !== undefined && !pale) return fg;
  if (pale && theme.depth === 4) return pale[1];
  const rgb = channelsOf(pale?.[0] ?? fg);
  for (let strength = 1; strength > 0; strength -= 0.04) {
    const darker = blend(rgb, [0, 0, 0], strength);
    const shown = theme.depth === 8 ? nearestOf256(channelsOf(darker)) : darker;
    if (contrast(channelsOf(shown), background) >= LEAST_CONTRAST) return strength === 1 && !pale ? fg : shown;
  }
  return undefined;
}

function isNamed(color: Color | undefined): boolean {
  return typeof color === 'number' && color < 16;
}

/** WCAG's ratio, from 1 to 21. */
export function contrast(dark: Rgb, light: Rgb): number {
  return (luminance(light) + 0.05) / (luminance(dark) + 0.05);
}

function luminance([red, green, blue]: Rgb): number {
  const linear = (value: number): number => (value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}
