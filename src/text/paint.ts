import { type Color, type Line, PLAIN, type Span, type Style } from './line.js';
import { remembering } from './remember.js';
import type { ColorDepth, Rgb } from './theme.js';

const RESET = '\x1b[m';
const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];

/** A style as escape codes. */
interface Pen {
  readonly depth: ColorDepth;
  readonly codes: string;
  /** The sequence that adds it to the present style, and the one that replaces that. */
  readonly over: string;
  readonly afresh: string;
  /** It sets the text's colour and nothing else, so it needs no reset after another such. */
  readonly isColorOnly: boolean;
}

const pens = new Map<Style, Pen>();
const MOST_PENS = 256;
const converters: Record<number, (color: Color) => string> = {};

/** A line with its escape codes. It starts and ends in the default style. */
export function paintLine(line: Line, depth: ColorDepth, hyperlinks = false): string {
  const last = line.at(-1);
  let current = penFor(last?.mark === 'fill' ? last.style : PLAIN, depth);
  // Erasing in the row's colour leaves no spaces for a copy or a reflow to trip on. It comes first because,
  // on a row that is full, it would take the last character with it.
  let painted = current.codes === '' ? '' : `${current.over}\x1b[K`;
  let link: string | undefined;
  for (let at = 0; at < line.length; at++) {
    const { text, style } = line[at] as Span;
    if (text === '') continue;
    if (hyperlinks && style.link !== link) {
      link = style.link;
      painted += linkTo(link);
    }
    let wanted = penFor(style, depth);
    // A blank between two other colours shows none of its own, and a reset is a sixth of the bytes.
    if (text === ' ' && wanted.isColorOnly && style !== line[at - 1]?.style && style !== line[at + 1]?.style) {
      wanted = penFor(PLAIN, depth);
    }
    if (wanted.codes !== current.codes) {
      if (wanted.codes === '') painted += RESET;
      else painted += (current.isColorOnly && wanted.isColorOnly) || current.codes === '' ? wanted.over : wanted.afresh;
      current = wanted;
    }
    painted += text;
  }
  if (link) painted += linkTo(undefined);
  return current.codes === '' ? painted : painted + RESET;
}

/** Most spans share a few styles. */
function penFor(style: Style, depth: ColorDepth): Pen {
  let pen = pens.get(style);
  if (pen?.depth !== depth) {
    const codes = styleCodes(style, depth);
    const isColorOnly = codes !== '' && codes === styleCodes({ fg: style.fg }, depth);
    pen = { depth, codes, over: `\x1b[${codes}m`, afresh: `\x1b[0;${codes}m`, isColorOnly };
    if (pens.size >= MOST_PENS) pens.clear();
    pens.set(style, pen);
  }
  return pen;
}

function linkTo(target: string | undefined): string {
  return `\x1b]8;;${target ?? ''}\x1b\\`;
}

/** The parameters of the SGR sequence that sets `style`. */
export function styleCodes(style: Style, depth: ColorDepth): string {
  let codes = '';
  if (style.bold) codes += ';1';
  if (style.dim) codes += ';2';
  if (style.italic) codes += ';3';
  if (style.underline) codes += ';4';
  if (style.inverse) codes += ';7';
  if (style.strike) codes += ';9';
  if (depth > 1 && style.fg !== undefined) codes += `;${colorCodes(style.fg, 30, depth)}`;
  if (depth > 1 && style.bg !== undefined) codes += `;${colorCodes(style.bg, 40, depth)}`;
  return codes.slice(1);
}

function colorCodes(color: Color, base: 30 | 40, depth: ColorDepth): string {
  const use = base + depth;
  converters[use] ??= remembering((wanted: Color) => convertColor(wanted, base, depth));
  return converters[use](color);
}

function convertColor(color: Color, base: 30 | 40, depth: ColorDepth): string {
  if (typeof color === 'number' && color < 16) return String(color < 8 ? base + color : base + 52 + color);
  if (typeof color === 'number' && depth >= 8) return `${base + 8};5;${color}`;
  const rgb = channelsOf(color);
  if (depth === 24) return `${base + 8};2;${rgb.join(';')}`;
  return depth === 8 ? `${base + 8};5;${nearestOf256(rgb)}` : String(base + nearestOf8(rgb));
}

export function channelsOf(color: Color): Rgb {
  const channel = (index: number): number => {
    if (typeof color === 'string') return Number.parseInt(color.slice(1 + 2 * index, 3 + 2 * index), 16);
    return color >= 232 ? 8 + (color - 232) * 10 : (CUBE_LEVELS[Math.floor((color - 16) / 6 ** (2 - index)) % 6] ?? 0);
  };
  return [channel(0), channel(1), channel(2)];
}

export function nearestOf256(rgb: Rgb): number {
  const grey = Math.round((Math.max(...rgb) - 8) / 10);
  if (Math.max(...rgb) - Math.min(...rgb) < 10 && grey >= 0 && grey < 24) return 232 + grey;
  return (
    16 + rgb.reduce((index, value) => index * 6 + (value < 48 ? 0 : Math.max(1, Math.floor((value - 35) / 40))), 0)
  );
}

/** Keeps the hue. Greys become the default colour (9), which is readable on any background. */
export function nearestOf8(rgb: Rgb): number {
  const [low, high] = [Math.min(...rgb), Math.max(...rgb)];
  if (high - low < 48) return 9;
  return rgb.reduce((bits, value, channel) => bits | (value > (low + high) / 2 ? 1 << channel : 0), 0);
}
