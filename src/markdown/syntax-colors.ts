import { type Color, type Line, type Span, type Style, span } from '../text/line.js';
import { isLight, type Theme } from '../text/theme.js';
import { graphemes } from '../text/width.js';

// Catppuccin Mocha, Catppuccin Latte, and the nearest of 16 colours.
const COLORS = {
  text: ['#cdd6f4', '#4c4f69', undefined],
  keyword: ['#cba6f7', '#8839ef', 5],
  function: ['#89b4fa', '#1e66f5', 12],
  type: ['#f9e2af', '#df8e1d', 3],
  string: ['#a6e3a1', '#40a02b', 2],
  constant: ['#fab387', '#fe640b', 3],
  operator: ['#94e2d5', '#179299', 6],
  punctuation: ['#9399b2', '#7c7f93', undefined],
  comment: ['#9399b2', '#7c7f93', 8],
  parameter: ['#eba0ac', '#e64553', undefined],
  special: ['#f38ba8', '#d20f39', 1],
  escape: ['#f5c2e7', '#ea76cb', 5],
} satisfies Record<string, (Color | undefined)[]>;

export type Role = keyof typeof COLORS;
export type Token = readonly [text: string, role: Role];

const FIRST_COMBINING = 0x300;
const REACH = 32;

const palettes: Partial<Record<Role, Style>>[] = [];

export function roleStyle(role: Role, theme: Theme): Style {
  const variant = theme.depth < 8 ? 2 : Number(isLight(theme));
  palettes[variant] ??= {};
  palettes[variant][role] ??= { fg: COLORS[role][variant] };
  return palettes[variant][role];
}

/** Colours tokens, and starts a line at each newline in them. */
export function tokenLines(tokens: readonly Token[], theme: Theme): Line[] {
  let line: Span[] = [];
  const lines = [line];
  for (const [text, role] of tokens) {
    const style = roleStyle(role, theme);
    let from = 0;
    // A lexer may cut a grapheme in two, as at an emoji's joiner, and a span has to hold whole ones.
    const last = text.charCodeAt(0) >= FIRST_COMBINING ? line.at(-1) : undefined;
    if (last) {
      const end = graphemes(last.text.slice(-REACH)).at(-1) ?? '';
      from = (graphemes(end + text.slice(0, REACH))[0] ?? end).length - end.length;
      if (from > 0) line[line.length - 1] = span(last.text + text.slice(0, from), last.style);
    }
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', from)) {
      if (end > from) line.push(span(text.slice(from, end), style));
      line = [];
      lines.push(line);
      from = end + 1;
    }
    if (from < text.length) line.push(span(text.slice(from), style));
  }
  return lines;
}
