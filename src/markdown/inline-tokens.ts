import type { Links, Token } from 'marked';
import { markedLexer } from './lexer.js';
import { replaceFormulas } from './maths.js';

// An underscore inside a word is not markup.
const MARKUP = /[\\*~`[<]|\b_|_\b|:\/\/| {2}\n/;
// A code span or a bold phrase that can be read in only one way.
const SIMPLE_SPAN = /(?<!`)`(?! )([^`\n]+)`(?!`)|(?<!\S)\*\*(?!\s)([^*\n]+)(?<!\s)\*\*(?![^\s.,:;)])/g;

// marked's time and stack grow with the number of delimiters that it is handed at once.
const LONGEST_PIECE = 4000;
const FEW_DELIMITERS = /^(?:[^*_~[]*[*_~[]){0,200}[^*_~[]*/;

/** The inline tokens of a paragraph, heading or table cell. */
export function inlineTokens(text: string, links: Links): Token[] {
  const escaped = replaceFormulas(text, (formula) => formula.replace(/[\\*_~[\]<&]/g, '\\$&'));
  return simpleTokens(escaped) ?? markedTokens(escaped, links);
}

/** Most prose has no markup but code and bold, and is read many times faster without loading marked. */
function simpleTokens(text: string): Token[] | undefined {
  const tokens: Token[] = [];
  let from = 0;
  SIMPLE_SPAN.lastIndex = 0;
  while (from < text.length) {
    const found = SIMPLE_SPAN.exec(text);
    const [raw = '', code, bold] = found ?? [];
    const plain = text.slice(from, found?.index);
    if (MARKUP.test(plain) || (bold && MARKUP.test(bold))) return undefined;
    if (plain) tokens.push(textToken(plain));
    if (code) tokens.push({ type: 'codespan', raw, text: code });
    if (bold) tokens.push({ type: 'strong', raw, text: bold, tokens: [textToken(bold)] });
    from += plain.length + raw.length;
  }
  return tokens;
}

export function textToken(text: string): Token {
  return { type: 'text', raw: text, text };
}

function markedTokens(text: string, links: Links): Token[] {
  const tokens: Token[] = [];
  for (let from = 0; from < text.length; ) {
    const piece = pieceAt(text, from);
    const lexer = markedLexer(piece);
    lexer.tokens.links = links;
    for (const token of lexer.inlineTokens(piece)) tokens.push(token);
    from += piece.length;
  }
  return tokens;
}

/** As much as marked can safely take, ending where markup is least likely to be open. */
function pieceAt(text: string, from: number): string {
  const piece = FEW_DELIMITERS.exec(text.slice(from, from + LONGEST_PIECE))?.[0] ?? '';
  if (from + piece.length === text.length) return piece;
  const ends = ['\n', '. ', ' '].map((mark) => piece.lastIndexOf(mark) + mark.length);
  return piece
    .slice(
      0,
      ends.find((end) => end > piece.length / 2),
    )
    .replace(/(?<=.)[\ud800-\udbff]$/, '');
}
