import { type Color, type Line, PLAIN, type Style } from './line.js';
import { channelsOf, nearestOf8, nearestOf256 } from './paint.js';
import { blend, isLight, type Rgb, type Theme } from './theme.js';

/** What WCAG asks of body text. */
const LEAST_CONTRAST = 4.5;
/** With white. The same colour has about 5 with a dark background. */
const MIDDLE_CONTRAST = 3;
const WHITE: Rgb = [255, 255, 255];
/**
 * The colours of the usual 16 that are too pale for white: xterm's shade, to darken where there are more colours,
 * and what stands in where there are not. Bold green stays, because it is the mark of success.
 */
const PALE: Record<number, readonly [shade: Color, standIn: Color | undefined]> = {
  2: ['#00cd00', undefined],
  3: ['#cdcd00', undefined],
  6: ['#00cdcd', 4],
  7: ['#e5e5e5', undefined],
  10: ['#00ff00', undefined],
  11: ['#ffff00', undefined],
  14: ['#00ffff', 4],
  15: ['#ffffff', undefined],
};
/** Rules are meant to be faint. */
const RULE = /^[─━ ]*$/;

/**
 * Changes the colours that could not be read on this terminal. Commands choose theirs for a dark background,
 * and so do we until we know better.
 */
export function readable(line: Line, theme: Theme): Line {
  if ((theme.background && !isLight(theme)) || theme.depth === 1) return line;
  return line.map((part) =>
    part.style === PLAIN || RULE.test(part.text) ? part : { ...part, style: readableStyle(part.style, theme) },
  );
}

let known = { theme: undefined as Theme | undefined, styles: new WeakMap<Style, Style>() };

function readableStyle(style: Style, theme: Theme): Style {
  if (known.theme !== theme) known = { theme, styles: new WeakMap() };
  const changed = known.styles.get(style) ?? {
    ...style,
    fg: theme.background ? colorOnLight(style, theme) : colorOnAny(style, theme),
  };
  known.styles.set(style, changed);
  return changed;
}

function colorOnLight({ fg, bg, bold }: Style, theme: Theme): Color | undefined {
  // Whoever put text on one of the terminal's own colours chose the two together.
  if (fg === undefined || isNamed(bg)) return fg;
  const background = bg === undefined ? theme.background : channelsOf(bg);
  if (!background || !isLight({ ...theme, background })) return fg;
  const named = isNamed(fg) ? Number(fg) : theme.depth === 4 ? nearestOf8(channelsOf(fg)) : undefined;
  const pale = PALE[named ?? -1];
  if (named !== undefined && !pale) return fg;
  if (pale && theme.depth === 4) return bold && (named === 2 || named === 10) ? 2 : pale[1];
  return darkened(pale?.[0] ?? fg, background, LEAST_CONTRAST, theme);
}

/** Where the terminal does not tell its background, as under tmux 3.3, a middle shade can be read on either. */
function colorOnAny({ fg, bg }: Style, theme: Theme): Color | undefined {
  if (bg !== undefined) {
    const isDark = !isNamed(bg) && theme.depth > 4 && !isLight({ ...theme, background: channelsOf(bg) });
    return fg ?? (isDark ? '#e5e5e5' : undefined);
  }
  if (fg === 7 || fg === 15) return undefined;
  const shade = isNamed(fg) ? PALE[Number(fg)]?.[0] : fg;
  if (shade === undefined || theme.depth === 4) return fg;
  const rgb = channelsOf(shade);
  if (contrast(rgb, WHITE) >= MIDDLE_CONTRAST) return fg;
  // A pastel that was only darkened would turn grey, so some of its white goes first.
  const [low, high] = [Math.min(...rgb), Math.max(...rgb)];
  if (high - low < 48) return undefined;
  const deepen = (value: number): number => Math.max(0, value - (high - value) * 0.8);
  return darkened(blend([deepen(rgb[0]), deepen(rgb[1]), deepen(rgb[2])], WHITE, 1), WHITE, MIDDLE_CONTRAST, theme);
}

function darkened(color: Color, background: Rgb, leastContrast: number, { depth }: Theme): Color | undefined {
  const rgb = channelsOf(color);
  for (let strength = 1; strength > 0; strength -= 0.04) {
    const darker = strength === 1 ? color : blend(rgb, [0, 0, 0], strength);
    const shown = depth === 8 && typeof darker === 'string' ? nearestOf256(channelsOf(darker)) : darker;
    if (contrast(channelsOf(shown), background) >= leastContrast) return darker;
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
