import { graphemes } from '../../text/width.js';
import { boundaryAtOrBefore, lineEnd, lineStart, nextBoundary, previousBoundary } from '../editor/boundaries.js';
import { type Editor, moveTo, replace } from '../editor/editor.js';
import { firstNonBlank, lineAway } from './motions.js';
import type { Range } from './state.js';

/** A count cannot grow the draft by more than this at once. */
const LONGEST_REPEAT = 100_000;

export function yank(editor: Editor, { from, to, linewise = false }: Range): Editor {
  return from === to && !linewise ? editor : { ...editor, killed: { text: editor.text.slice(from, to), linewise } };
}

/** Cuts the range. Of whole lines, an empty one is left. */
export function cut(editor: Editor, range: Range): Editor {
  return replace(yank(editor, range), range.from, range.to, '');
}

export function remove(editor: Editor, range: Range): Editor {
  const rest = cut(editor, range);
  if (!range.linewise) return rest;
  const lineBreak = range.from < rest.text.length ? range.from : Math.max(0, range.from - 1);
  const joined = replace(rest, lineBreak, lineBreak + 1, '');
  return moveTo(joined, firstNonBlank(joined.text, lineBreak));
}

export function put(editor: Editor, after: boolean, count: number): Editor {
  const { text, cursor, killed } = editor;
  if (killed.linewise) {
    const at = after ? lineEnd(text, cursor) : lineStart(text, cursor);
    const grown = replace(editor, at, at, repeatText(after ? `\n${killed.text}` : `${killed.text}\n`, count));
    return moveTo(grown, firstNonBlank(grown.text, after ? at + 1 : at));
  }
  if (killed.text === '') return editor;
  const at = after && text[cursor] !== '\n' ? nextBoundary(text, cursor) : cursor;
  const grown = replace(editor, at, at, repeatText(killed.text, count));
  return killed.text.includes('\n') ? placeAt(grown, at) : moveTo(grown, previousBoundary(grown.text, grown.cursor));
}

/** Puts the kill buffer in place of the range. */
export function putOver(editor: Editor, range: Range): Editor {
  const { text, linewise } = editor.killed;
  const ownLines = linewise && !range.linewise;
  const grown = replace(editor, range.from, range.to, ownLines ? `\n${text}\n` : text);
  if (linewise || range.linewise) return moveTo(grown, firstNonBlank(grown.text, range.from + Number(ownLines)));
  return placeAt(grown, text.includes('\n') ? range.from : Math.max(range.from, grown.cursor - 1));
}

export function join(editor: Editor, lines: number): Editor {
  const { text, cursor } = editor;
  const last = lineAway(text, cursor, Math.max(1, lines - 1));
  if (last === undefined) return editor;
  const from = lineStart(text, cursor);
  const to = lineEnd(text, last);
  let [joined = '', ...others] = text.slice(from, to).split('\n');
  let seam = 0;
  for (const line of others.map((other) => other.trimStart())) {
    seam = joined.length;
    const isSpaced = joined === '' || line === '' || line[0] === ')' || ' \t'.includes(joined.slice(-1));
    joined += isSpaced ? line : ` ${line}`;
  }
  return placeAt(replace(editor, from, to, joined), from + seam);
}

/** Rewrites each character of the range but its line breaks. */
export function rewrite(editor: Editor, { from, to }: Range, change: (grapheme: string) => string): Editor {
  const pieces = graphemes(editor.text.slice(from, to)).map((grapheme) =>
    grapheme === '\n' ? grapheme : change(grapheme),
  );
  return replace(editor, from, to, pieces.join(''));
}

export function otherCase(grapheme: string): string {
  const lower = grapheme.toLowerCase();
  return lower === grapheme ? grapheme.toUpperCase() : lower;
}

export function repeatText(text: string, count: number): string {
  return text.repeat(Math.min(count, Math.ceil(LONGEST_REPEAT / text.length)));
}

export function placeAt(editor: Editor, at: number): Editor {
  return moveTo(editor, boundaryAtOrBefore(editor.text, at));
}
