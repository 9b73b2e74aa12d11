import { type Line, textLines } from '../text/line.js';
import { sanitizeBlock } from '../text/sanitize.js';
import type { Theme } from '../text/theme.js';
import { grammarTokens } from './grammar-tokens.js';
import { grammarName } from './languages.js';
import { scriptTokens } from './script-tokens.js';
import { shellTokens } from './shell-tokens.js';
import { type Token, tokenLines } from './syntax-colors.js';

const LONGEST_CODE = 200_000;
// Some grammars take time that grows with the square of a line's or a word's length.
const LONG_LINE = /^.{1000}|\b\w{200}/m;

/** One line for each line of `code`. It stays plain if it is huge or its language is unknown. */
export function highlight(code: string, language: string | undefined, theme: Theme): Line[] {
  const wanted = language && theme.depth > 1 && code.length <= LONGEST_CODE;
  const tokens = wanted ? tokenize(sanitizeBlock(code), grammarName(language)) : undefined;
  return tokens ? tokenLines(tokens, theme) : textLines(code);
}

/** A file's extension or, as for a Makefile, its whole name. `highlight` knows which of these are languages. */
export function languageOfPath(path: string): string | undefined {
  const name = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  return grammarName(name.slice(name.lastIndexOf('.') + 1)) || undefined;
}

function tokenize(code: string, grammar: string): Token[] | undefined {
  if (grammar === 'bash') return shellTokens(code);
  if (LONG_LINE.test(code)) return undefined;
  return grammar === 'javascript' || grammar === 'typescript' ? scriptTokens(code) : grammarTokens(code, grammar);
}
