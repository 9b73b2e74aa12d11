/** Splits a shell-quoted command line into its arguments. Nothing is expanded. Undefined if a quote is left open. */
export function splitWords(line: string): string[] | undefined {
  const words: string[] = [];
  let word: string | undefined;
  for (let at = 0; at < line.length; ) {
    const end = pieceEnd(line, at);
    if (end === undefined) return undefined;
    const piece = line.slice(at, end);
    at = end;
    if (isBlank(piece)) {
      if (word !== undefined) words.push(word);
      word = undefined;
    } else if (piece !== '\\\n') word = (word ?? '') + unquote(piece);
  }
  return word === undefined ? words : [...words, word];
}

/** The inverse of `splitWords`, with the quotes that Codex would choose. */
export function joinWords(words: readonly string[]): string {
  return words.map(quote).join(' ');
}

const BARE_RUN = /[^ \t\n'"\\&|;]+/y;
const DOUBLE_QUOTE_STOP = /["\\]/g;

/** Where the piece at `at` ends: a quoted string, an escaped character, a run of bare text, or one separator. */
export function pieceEnd(text: string, at: number): number | undefined {
  if (text[at] === "'") return text.indexOf("'", at + 1) + 1 || undefined;
  if (text[at] === '\\') return at + 2 <= text.length ? at + 2 : undefined;
  if (text[at] !== '"') return at + (runLength(BARE_RUN, text, at) || 1);
  DOUBLE_QUOTE_STOP.lastIndex = at + 1;
  while (DOUBLE_QUOTE_STOP.test(text)) {
    if (text[DOUBLE_QUOTE_STOP.lastIndex - 1] === '"') return DOUBLE_QUOTE_STOP.lastIndex;
    DOUBLE_QUOTE_STOP.lastIndex++;
  }
  return undefined;
}

export function isBlank(piece: string): boolean {
  return piece === ' ' || piece === '\t' || piece === '\n';
}

function unquote(piece: string): string {
  if (piece[0] === "'") return piece.slice(1, -1);
  if (piece[0] === '"') return piece.slice(1, -1).replace(/\\(?:([$`"\\])|\n)/g, '$1');
  return piece[0] === '\\' ? piece.slice(1) : piece;
}

const NEEDS_NO_QUOTES = /[\w+./:@\]-]+/y;
const FITS_SINGLE_QUOTES = /\^?[^'^\\]*/y;
const FITS_DOUBLE_QUOTES = /[^`$!^]+/y;

/** Each stretch of the word takes the quoting that reaches furthest, and the plainest of those that tie. */
function quote(word: string): string {
  if (runLength(NEEDS_NO_QUOTES, word, 0) === word.length) return word || "''";
  let quoted = '';
  for (let at = 0; at < word.length; ) {
    const single = runLength(FITS_SINGLE_QUOTES, word, at);
    const length = Math.max(single, runLength(FITS_DOUBLE_QUOTES, word, at));
    const stretch = word.slice(at, at + length);
    if (runLength(NEEDS_NO_QUOTES, word, at) === length) quoted += stretch;
    else quoted += single === length ? `'${stretch}'` : `"${stretch.replace(/["\\]/g, '\\$&')}"`;
    at += length;
  }
  return quoted;
}

function runLength(sticky: RegExp, text: string, at: number): number {
  sticky.lastIndex = at;
  return sticky.test(text) ? sticky.lastIndex - at : 0;
}
