import { highlight } from '../markdown/highlight.js';
import type { DiffLine } from '../run/diff.js';
import { type Color, DIM, GREEN, type Line, onBackground, PLAIN, RED, restyle, spaces, span } from '../text/line.js';
import { isLight, type Theme } from '../text/theme.js';
import { splitLine } from '../text/wrap.js';
import type { ViewContext } from './context.js';
import { withGutter } from './rows.js';

const INDENT = '    ';
const SIGN_STYLES = { '+': GREEN, '-': RED, ' ': PLAIN } as const;
const BACKGROUNDS = {
  dark: { 24: { '+': '#213a2b', '-': '#4a221d' }, 8: { '+': 22, '-': 52 } },
  light: { 24: { '+': '#dafbe1', '-': '#ffebe9' }, 8: { '+': 194, '-': 224 } },
} as const;

/** The rows that fitted, and how many of the diff's lines they do not show in full. */
export interface DiffRows {
  readonly rows: Line[];
  readonly linesLeft: number;
}

/** One file's hunks, numbered and coloured, in at most `limit` rows. Only what can show is highlighted. */
export function diffRows(
  hunks: readonly DiffLine[][],
  language: string | undefined,
  limit: number,
  view: ViewContext,
): DiffRows {
  const lines = hunks.flat();
  const largest = lines.reduce((most, { number = 0 }) => Math.max(most, number), 0);
  // A number too long to leave room for the text is left out.
  const digits = largest === 0 || String(largest).length > view.width - 10 ? 0 : String(largest).length;
  const rows: Line[] = [];
  let linesLeft = lines.length;
  for (const hunk of hunks) {
    if (rows.length > 0 && rows.length < limit) rows.push([span(INDENT), span(`${' '.repeat(digits + 1)}⋮`, DIM)]);
    const shown = hunk.slice(0, Math.max(0, limit - rows.length));
    if (shown.length === 0) break;
    const texts = styleTexts(shown, language, (limit + 1) * view.width, view.theme);
    for (const [index, line] of shown.entries()) {
      for (const row of lineRows(line, texts[index] ?? [], digits, view)) {
        if (rows.length >= limit) return { rows, linesLeft };
        rows.push(row);
      }
      linesLeft--;
    }
  }
  return { rows, linesLeft };
}

function styleTexts(lines: readonly DiffLine[], language: string | undefined, longest: number, theme: Theme): Line[] {
  const texts = lines.map(({ text }) => span(text.slice(0, longest)).text);
  // Without row backgrounds, green and red text is what tells the two sides apart.
  const styled = highlight(texts.join('\n'), theme.depth < 8 ? undefined : language, theme);
  const isColored = styled.some((line) => line.some(({ style }) => style.fg !== undefined));
  return lines.map(({ sign }, index) => {
    const overlay = isColored ? (sign === '-' ? DIM : PLAIN) : SIGN_STYLES[sign];
    return restyle(styled[index] ?? [], overlay);
  });
}

function lineRows({ sign, number }: DiffLine, text: Line, digits: number, view: ViewContext): Line[] {
  const label = digits === 0 ? '' : `${String(number ?? '').padStart(digits)} `;
  const first = [span(INDENT), span(label, DIM), span(sign, SIGN_STYLES[sign])];
  const margin = INDENT.length + label.length + 1;
  const rows = withGutter(splitLine(text, view.width - margin), { first, rest: [spaces(margin)] });
  return rows.map((row) => onBackground(row, backgroundOf(sign, view.theme)));
}

function backgroundOf(sign: DiffLine['sign'], theme: Theme): Color | undefined {
  if (sign === ' ' || (theme.depth !== 8 && theme.depth !== 24)) return undefined;
  return BACKGROUNDS[isLight(theme) ? 'light' : 'dark'][theme.depth][sign];
}
