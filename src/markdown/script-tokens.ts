import jsTokens, { type JSXToken, type Token as ScriptToken } from 'js-tokens';
import type { Role, Token } from './syntax-colors.js';

// JavaScript and TypeScript. highlight.js takes several times as long over them, and is further from Codex's colours.

type Lexeme = ScriptToken | JSXToken;

const WORDS: Partial<Record<Role, string>> = {
  keyword:
    'await break case catch class const constructor continue debugger default do else enum export extends finally for ' +
    'function if import let new return super switch throw try var void while with yield',
  operator: 'delete in instanceof typeof',
  constant: 'true false NaN Infinity',
  special: 'this null undefined',
};
const ROLE_OF_WORD = new Map(
  Object.entries(WORDS).flatMap(([role, words]) => words.split(' ').map((word) => [word, role as Role] as const)),
);
/** These are also good names for variables. */
const MODIFIERS = new Set(
  'abstract as async declare from get implements interface keyof namespace of override private protected public readonly satisfies set static type'.split(
    ' ',
  ),
);
const PRIMITIVE_TYPES = new Set('any bigint boolean never number object string symbol unknown'.split(' '));
const ROLE_OF_LEXEME: Partial<Record<Lexeme['type'], Role>> = {
  StringLiteral: 'string',
  JSXString: 'string',
  NoSubstitutionTemplate: 'string',
  TemplateHead: 'string',
  TemplateMiddle: 'string',
  TemplateTail: 'string',
  RegularExpressionLiteral: 'escape',
  NumericLiteral: 'constant',
  MultiLineComment: 'comment',
  SingleLineComment: 'comment',
  HashbangComment: 'comment',
};
const PUNCTUATION = ',;{}()[]';

export function scriptTokens(code: string): Token[] {
  // Without a closing tag, `<` is more likely to start a type's arguments.
  const all: Lexeme[] = Array.from(/<\/[\w.]*>|\/>/.test(code) ? jsTokens(code, { jsx: true }) : jsTokens(code));
  const lexemes = all.filter(isSignificant);
  const parameters = parameterPlaces(lexemes);
  let at = 0;
  return all.map((lexeme): Token => {
    if (!isSignificant(lexeme)) return [lexeme.value, ROLE_OF_LEXEME[lexeme.type] ?? 'text'];
    const role = parameters.has(at) ? 'parameter' : roleAt(lexemes, at, lexeme);
    at++;
    return [lexeme.value, role];
  });
}

function isSignificant({ type }: Lexeme): boolean {
  return type !== 'WhiteSpace' && type !== 'LineTerminatorSequence' && ROLE_OF_LEXEME[type] !== 'comment';
}

function roleAt(lexemes: readonly Lexeme[], at: number, { type, value }: Lexeme): Role {
  const before = lexemes[at - 1]?.value ?? '';
  if (type === 'IdentifierName') return wordRole(value, before, lexemes[at + 1]);
  if (type === 'JSXIdentifier') return before === '<' || before === '/' ? 'function' : 'type';
  if (type !== 'Punctuator' && type !== 'JSXPunctuator') return ROLE_OF_LEXEME[type] ?? 'text';
  return value === '=>' ? 'keyword' : PUNCTUATION.includes(value) ? 'punctuation' : 'operator';
}

function wordRole(word: string, before: string, next: Lexeme | undefined): Role {
  const isProperty = before === '.' || before === '?.' || (next?.value === ':' && (before === '{' || before === ','));
  if (!isProperty) {
    const role = ROLE_OF_WORD.get(word);
    if (role) return role;
    if (PRIMITIVE_TYPES.has(word) && /^(?:[:<|,]|as)$/.test(before) && next?.value !== '.') return 'keyword';
    const leadsOn = next?.type !== 'Punctuator' || '{[*'.includes(next.value) || word === 'async';
    if (MODIFIERS.has(word) && leadsOn) return 'keyword';
  }
  if (word < 'A' || word >= '[') return next?.value === '(' ? 'function' : 'text';
  return word.length > 1 && word === word.toUpperCase() ? 'constant' : 'type';
}

/** Where the names of parameters are: first in a part of brackets that follow `function`, or that a body follows. */
function parameterPlaces(lexemes: readonly Lexeme[]): Set<number> {
  const places = new Set<number>();
  const open: { readonly at: number; readonly names: number[] }[] = [];
  const textAt = (at: number): string => lexemes[at]?.value ?? '';
  lexemes.forEach(({ type, value }, at) => {
    if (type === 'IdentifierName') {
      const before = textAt(at - 1);
      if (before === '(' || before === ',' || before === '...') open.at(-1)?.names.push(at);
    } else if (value === '(') open.push({ at, names: [] });
    else if (value === ')') {
      const { at: start = 0, names = [] } = open.pop() ?? {};
      const [owner, after] = [textAt(start - 1), textAt(at + 1)];
      const isMethod = (after === '{' || after === ':') && (owner === 'constructor' || !ROLE_OF_WORD.has(owner));
      const isCall = after === ':' && textAt(start - 2) === '?';
      if (after === '=>' || owner === 'function' || textAt(start - 2) === 'function' || (isMethod && !isCall)) {
        for (const name of names)
          if (/^[a-z_$]/.test(textAt(name)) && !PRIMITIVE_TYPES.has(textAt(name))) places.add(name);
      }
    }
  });
  return places;
}
