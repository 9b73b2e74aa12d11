import { BLANK, BOLD, CARET, CYAN, DIM, type Line, PLAIN, restyle, span } from '../../text/line.js';
import { truncateLine } from '../../text/truncate.js';
import { graphemes, lineWidth, textWidth } from '../../text/width.js';
import { wrapLine } from '../../text/wrap.js';
import type { Completion, Popup } from './state.js';

const MAX_CHOICES = 8;
const GAP = 2;
/** With fewer columns than this for it, a description is cut and not wrapped. */
const NARROWEST_DESCRIPTION = 16;
const INSERT_HINT: Line = [
  span('Press '),
  span('enter', DIM),
  span(' to insert or '),
  span('esc', DIM),
  span(' to close'),
];

/** For a screen reader, the cursor goes to the selected row. */
export function popupRows(popup: Popup, width: number, maxRows: number, screenReader = false): Line[] {
  if (popup.choices.length === 0) return [[span(emptyText(popup), { ...DIM, italic: true })]];
  const count = Math.min(MAX_CHOICES, maxRows);
  const top = Math.max(0, popup.selected - count + 1);
  const shown = popup.choices.slice(top, top + count);
  const column = Math.max(...shown.map(({ label }) => textWidth(span(label).text))) + GAP;
  const draw = (wraps: boolean): Line[] =>
    shown.flatMap((choice, index) => {
      const rows = choiceRows(choice, column, width, wraps);
      if (top + index !== popup.selected) return rows;
      return rows.map((row, at) =>
        restyle(screenReader && at === 0 ? [CARET, ...row] : row, { ...BOLD, ...CYAN, dim: false }),
      );
    });
  const wrapped = draw(popup.sigil === '/' && width - column >= NARROWEST_DESCRIPTION);
  const rows = wrapped.length <= maxRows ? wrapped : draw(false);
  return popup.sigil !== '/' && rows.length + 2 <= maxRows ? [...rows, BLANK, INSERT_HINT] : rows;
}

function emptyText({ loading, query }: Popup): string {
  if (!loading) return 'no matches';
  return query ? 'searching…' : 'type to search files';
}

function choiceRows(
  { label, description, matched }: Completion,
  column: number,
  width: number,
  wraps: boolean,
): Line[] {
  const name = markMatches(label, matched);
  if (!description) return [keepEnd(name, width)];
  const first = [...name, span(' '.repeat(Math.max(0, column - lineWidth(name))))];
  const text = [span(description, DIM)];
  return wraps
    ? wrapLine(text, width, { first, rest: [span(' '.repeat(column))] })
    : [truncateLine([...first, ...text], width)];
}

/** One span for each grapheme. */
function markMatches(label: string, matched: readonly number[]): Line {
  let end = 0;
  return graphemes(span(label).text).map((grapheme) => {
    end += grapheme.length;
    return span(grapheme, matched.includes(end - grapheme.length) ? BOLD : PLAIN);
  });
}

/** A path is known by its end, so that is what stays. */
function keepEnd(path: Line, width: number): Line {
  if (lineWidth(path) <= width) return path;
  let room = width - 1;
  const lastCut = path.findLastIndex(({ text }) => {
    room -= textWidth(text);
    return room < 0;
  });
  return [span('…'), ...path.slice(lastCut + 1)];
}
