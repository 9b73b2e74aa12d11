import { DIM, type Line, lineText, type Style, span } from '../text/line.js';
import { revealHidden } from '../text/sanitize.js';
import { lineSlicer } from '../text/slice.js';
import { truncateLine } from '../text/truncate.js';
import { fittingLength, lineWidth } from '../text/width.js';
import { INDENT, innerWidth } from './panel.js';

/*
 * Text from a model, a server or a file name never starts a row of a dialog: a label or a gutter of ours comes first.
 * So it cannot pass for a command, a choice or a title.
 */

/** Starts a line of foreign text. */
export const LINE_GUTTER: Line = [...INDENT, span('│ ', DIM)];
/** Starts a row that only continues the one above. */
const WRAP_GUTTER: Line = [...INDENT, span('┆ ', DIM)];

const LONG_TEXT = 200;

/** Wraps after a space where it can and drops none, so that `a/ b` never reads as `a/b`. */
export function exactRows(line: Line, width: number, first: Line = INDENT): Line[] {
  const text = lineText(line);
  const slice = lineSlicer(line);
  const rows: Line[] = [];
  let from = 0;
  do {
    const gutter = from === 0 ? first : WRAP_GUTTER;
    const room = Math.max(2, innerWidth(width) - lineWidth(gutter));
    const piece = text.slice(from, from + (fittingLength(text, from, room) || 1));
    const afterSpace = from + piece.length < text.length ? piece.lastIndexOf(' ') + 1 : 0;
    // A break early in the row would leave a label alone on it.
    const end = from + (afterSpace > piece.length / 2 ? afterSpace : piece.length);
    rows.push([...gutter, ...slice(from, end)]);
    from = end;
  } while (from < text.length);
  return rows;
}

/** Pieces of text behind a gutter. Long ones go last, so that they hide no short one. */
export function quotedRows(texts: readonly string[], style: Style, width: number): Line[] {
  return texts
    .toSorted((a, b) => Number(a.length > LONG_TEXT) - Number(b.length > LONG_TEXT))
    .flatMap((text) => revealPadding(text).split('\n'))
    .flatMap((line) => exactRows([span(line, style)], width, LINE_GUTTER));
}

export function singleRow(line: Line, width: number): Line {
  return truncateLine([...INDENT, ...line], innerWidth(width));
}

/** As `revealHidden`, and long runs of blank lines or spaces, which would push what follows out of sight, are counted. */
export function revealPadding(text: string): string {
  return revealHidden(text).replace(/\s{4,}/g, (run) => {
    const lines = run.split('\n');
    const kept = lines.length > 4 ? [lines[0], `⟨${lines.length - 2} blank lines⟩`, lines.at(-1)] : lines;
    return kept.join('\n').replace(/[^\S\n]{40,}/g, (spaces) => ` ⟨${spaces.length} spaces⟩ `);
  });
}

/** A name or a path, exactly and on one line. */
export function revealName(text: string): string {
  return revealPadding(text.replaceAll('\n', '⟨U+000A⟩'));
}
