import { sanitize, sanitizeBlock } from './sanitize.js';

/** A palette index (0–255) or `#rrggbb`. */
export type Color = number | `#${string}`;

export interface Style {
  readonly fg?: Color;
  readonly bg?: Color;
  readonly bold?: boolean;
  readonly dim?: boolean;
  readonly italic?: boolean;
  readonly underline?: boolean;
  readonly strike?: boolean;
  readonly inverse?: boolean;
  /** The terminal animates this text. Other surfaces draw it still. */
  readonly shimmer?: boolean;
  /** What a click opens, in printable ASCII. Only text that spells out its target may have one. */
  readonly link?: string;
}

/** Text in one style. It holds no control character, which `span` sees to. */
export interface Span {
  readonly text: string;
  readonly style: Style;
  /** On an empty span: `caret` puts the cursor here; `fill` paints the rest of the row in its background. */
  readonly mark?: 'caret' | 'fill';
}

export type Line = readonly Span[];

export const PLAIN: Style = {};
export const BOLD: Style = { bold: true };
export const DIM: Style = { dim: true };
export const RED: Style = { fg: 1 };
export const GREEN: Style = { fg: 2 };
export const YELLOW: Style = { fg: 3 };
export const MAGENTA: Style = { fg: 5 };
export const CYAN: Style = { fg: 6 };

export const BLANK: Line = [];
export const CARET: Span = { text: '', style: PLAIN, mark: 'caret' };

/** The one door through which foreign text becomes something we draw. A newline becomes a space. */
export function span(text: string, style: Style = PLAIN): Span {
  return { text: sanitize(text), style };
}

export function spaces(count: number): Span {
  return { text: ' '.repeat(Math.max(0, count)), style: PLAIN };
}

/** As `textLines`, but tabs stay tabs. Only for rows that are printed as they are, since a tab has no fixed width. */
export function verbatimLines(text: string): Line[] {
  return sanitizeBlock(text)
    .split('\n')
    .map((line) => [{ text: line, style: PLAIN }]);
}

/** One line for each line of `text`. */
export function textLines(text: string, style: Style = PLAIN): Line[] {
  return text.split(/\r?\n/).map((line) => [span(line, style)]);
}

export function lineText(line: Line): string {
  let text = '';
  for (const part of line) text += part.text;
  return text;
}

/** Lays `style` over every span. */
export function restyle(line: Line, style: Style): Line {
  return line.map((part) => ({ ...part, style: { ...part.style, ...style } }));
}

/** Gives a finished row a background out to the right edge, unless it has one. */
export function onBackground(line: Line, bg: Color | undefined): Line {
  if (bg === undefined || line.some((part) => part.mark === 'fill')) return line;
  return [...restyle(line, { bg }), { text: '', style: { bg }, mark: 'fill' }];
}
