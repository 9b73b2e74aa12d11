import { CARET, CYAN, type Line, PLAIN, type Span, type Style, span } from '../../text/line.js';
import { truncateLine } from '../../text/truncate.js';
import type { Editor } from './editor.js';
import { LABELLED, type Layout, layoutOf, type Row, rowsAround } from './layout.js';

export interface Highlight {
  readonly from: number;
  readonly to: number;
  readonly style: Style;
}

export interface DrawOptions {
  /** Columns for text. The caret may stand one past them. */
  readonly width: number;
  readonly maxRows: number;
  readonly hideCaret?: boolean;
  /** What to highlight between two offsets. */
  readonly highlights?: (from: number, to: number) => readonly Highlight[];
}

/** The wrapped rows that fit, scrolled to keep the caret's row near their middle. */
export function editorRows(editor: Editor, { width, maxRows, hideCaret, highlights }: DrawOptions): Line[] {
  const layout = layoutOf(editor, width);
  const { rows, index } = rowsAround(layout, editor.cursor, maxRows - 1);
  const top = Math.max(0, Math.min(index - (maxRows >> 1), rows.length - maxRows));
  return rows.slice(top, top + maxRows).map((row) => {
    const caret = row === rows[index] && !hideCaret ? Math.min(editor.cursor, row.shownEnd) : undefined;
    return drawRow(layout, row, caret, highlights?.(row.start, row.shownEnd) ?? []);
  });
}

function drawRow(layout: Layout, row: Row, caret: number | undefined, highlights: readonly Highlight[]): Line {
  const edges = [row.start, row.shownEnd, caret ?? row.start, ...highlights.flatMap(({ from, to }) => [from, to])];
  const cuts = [...new Set(edges)].filter((at) => at >= row.start && at <= row.shownEnd).sort((a, b) => a - b);
  return cuts.flatMap((at, index) => {
    const style = highlights.find(({ from, to }) => from <= at && at < to)?.style ?? PLAIN;
    const spans = drawText(layout, layout.text.slice(at, cuts[index + 1] ?? at), style);
    return at === caret ? [CARET, ...spans] : spans;
  });
}

function drawText({ labels, width }: Layout, text: string, style: Style): Span[] {
  const pieces = text.split(LABELLED).filter(Boolean);
  return pieces.flatMap((piece) => {
    const label = labels.get(piece);
    return label ? truncateLine([span(label, { ...style, ...CYAN })], width) : [span(piece, style)];
  });
}
