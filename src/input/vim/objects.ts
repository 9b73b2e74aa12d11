import { boundaryAtOrAfter, boundaryAtOrBefore, lineEnd, lineStart } from '../editor/boundaries.js';
import type { Editor } from '../editor/editor.js';
import { isBlank, runEnd, runStart, wordEnd } from '../editor/words.js';
import type { Range, TextObject } from './state.js';

const DELIMITERS = {
  parentheses: '()',
  brackets: '[]',
  braces: '{}',
  double_quote: '"',
  single_quote: "'",
  backtick: '`',
};
const BRACKETS = '()[]{}';

export function objectRange({ text, cursor }: Editor, { name, around }: TextObject, count: number): Range | undefined {
  if (name === 'word' || name === 'big_word') return wordRange(text, cursor, count, name === 'big_word', around);
  const delimiters = DELIMITERS[name];
  const range =
    delimiters.length === 1
      ? quoteRange(text, cursor, delimiters, around)
      : bracketRange(text, cursor, count, delimiters, around);
  return range && { ...range, from: boundaryAtOrAfter(text, range.from), to: boundaryAtOrAfter(text, range.to) };
}

/** The partner of the first bracket at or after `from` on its line. */
export function matchingBracket(text: string, from: number): number | undefined {
  const offset = text.slice(from, lineEnd(text, from)).search(/[()[\]{}]/);
  if (offset < 0) return undefined;
  const index = BRACKETS.indexOf(text.charAt(from + offset));
  const pair = BRACKETS.slice(index - (index % 2));
  const at = unmatched(text, from + offset, pair, index % 2 === 0 ? 1 : -1);
  return at === undefined ? undefined : boundaryAtOrBefore(text, at);
}

function wordRange(text: string, cursor: number, count: number, big: boolean, around: boolean): Range | undefined {
  const from = runStart(text, cursor, big);
  const limit = lineEnd(text, cursor);
  const startsBlank = isBlank(text, from);
  let to = from;
  for (let done = 0; done < count && to < limit; done++)
    to = Math.min(limit, (around ? wordEnd : runEnd)(text, to, big));
  return around && !startsBlank ? withBlanks(text, { from, to }, false) : { from, to };
}

function quoteRange(text: string, cursor: number, quote: string, around: boolean): Range | undefined {
  const quotes: number[] = [];
  for (let at = lineStart(text, cursor), end = lineEnd(text, cursor); at < end; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === quote) quotes.push(at);
  }
  const next = quotes.findIndex((at) => at >= cursor);
  if (next < 0) return undefined;
  const first = quotes[next] === cursor ? next - (next % 2) : Math.max(0, next - 1);
  const [open, close] = quotes.slice(first);
  if (open === undefined || close === undefined) return undefined;
  return around
    ? withBlanks(text, { from: boundaryAtOrBefore(text, open), to: boundaryAtOrAfter(text, close + 1) }, true)
    : { from: open + 1, to: close };
}

function bracketRange(text: string, cursor: number, count: number, pair: string, around: boolean): Range | undefined {
  let open =
    text[cursor] === pair[0] ? cursor : (unmatched(text, cursor, pair, -1) ?? text.indexOf(pair.charAt(0), cursor));
  for (let level = 1; level < count && open >= 0; level++) open = unmatched(text, open, pair, -1) ?? -1;
  const close = open < 0 ? undefined : unmatched(text, open, pair, 1);
  if (close === undefined) return undefined;
  if (around) return { from: open, to: close + 1 };
  // Brackets on lines of their own keep them.
  const opensLine = text[open + 1] === '\n';
  const from = open + (opensLine ? 2 : 1);
  const lastLine = lineStart(text, close);
  const closesLine = lastLine > from && text.slice(lastLine, close).trim() === '';
  return closesLine ? { from, to: lastLine - 1, linewise: opensLine } : { from, to: close };
}

/** The first bracket past `from` that closes, or going back opens, a pair around it. */
function unmatched(text: string, from: number, pair: string, direction: 1 | -1): number | undefined {
  let depth = 0;
  for (let at = from + direction; at >= 0 && at < text.length; at += direction) {
    if (text[at] === pair[0]) depth += direction;
    if (text[at] === pair[1]) depth -= direction;
    if (depth < 0) return at;
  }
  return undefined;
}

/** Adds the blanks after the range, or else those before it. */
function withBlanks(text: string, { from, to }: Range, evenIndent: boolean): Range {
  const isSpace = (at: number): boolean => text[at] !== '\n' && isBlank(text, at);
  if (isSpace(to)) return { from, to: runEnd(text, to) };
  const start = isSpace(from - 1) ? runStart(text, boundaryAtOrBefore(text, from - 1)) : from;
  return { from: evenIndent || start > lineStart(text, from) ? start : from, to };
}
