import type { Role, Token } from './syntax-colors.js';

// After any blanks: a comment, a here-document's start, a redirection, a separator, or one part of a word.
const PIECE =
  /([ \t]*)(?:(?<!\S)(#.*)|(<<-? *)(['"]?)(\w+)\4|(\d?)([<>]+&|&?[<>]+)((?<=&)\d)?|([;&|]+|\n|\$?\(|[)`])|('[^']*'?|"(?:[^"\\]|\\[\s\S])*"?|\$(?:\w+|\{[^}\n]*\}?|[?@#*!$])|\\[\s\S]?|[^ \t\n;&|<>()`'"$\\]+|\$)|$)/y;
const VARIABLE = /(\\.)|\$(?:\w+|\{[^}$]*\})/g;
const BEFORE_COMMAND = /^(?:if|then|elif|else|while|until|do|time|!)$/;
const KEYWORD = /^(?:fi|for|done|case|esac|select|function|return|break|continue|export|local|declare|readonly)$/;

/** What the next word is: a command's name, its argument, a value being assigned, or the name in `for NAME in`. */
type Place = 'command' | 'argument' | 'value' | 'loop';

/** Colours a shell script. highlight.js does not tell a command from its arguments, and takes far longer. */
export function shellTokens(script: string): Token[] {
  const tokens: Token[] = [];
  let place: Place = 'command';
  let hereEnd: string | undefined;
  for (let at = 0; at < script.length; ) {
    PIECE.lastIndex = at;
    const [all = script.slice(at), blank = '', comment, here, quote = '', label, from, redirect, to, separator, word] =
      PIECE.exec(script) ?? [];
    at += all.length;
    if (blank && place === 'value') place = 'command';
    if (word) {
      place = addWord(tokens, blank, word, place);
      continue;
    }
    tokens.push([blank, 'text']);
    if (comment) tokens.push([comment, 'comment']);
    if (redirect) tokens.push([from ?? '', 'constant'], [redirect, 'operator'], [to ?? '', 'constant']);
    if (here && label) {
      tokens.push([here, 'operator'], [quote, 'string'], [label, 'keyword'], [quote, 'string']);
      hereEnd = label;
    }
    if (separator) {
      tokens.push([separator, /[;&|]/.test(separator) ? 'operator' : 'punctuation']);
      place = separator === ')' ? 'argument' : 'command';
    }
    if (separator === '\n' && hereEnd) {
      at = addHereDocument(tokens, script, at, hereEnd);
      hereEnd = undefined;
    }
  }
  return tokens;
}

function addWord(tokens: Token[], blank: string, word: string, place: Place): Place {
  const option = place === 'argument' && blank ? /^(--?)(\w[^=]*)(=?)(.*)/s.exec(word) : null;
  if (option) {
    const [, dashes, name = '', equals = '', value = ''] = option;
    tokens.push([blank + dashes, 'punctuation'], [name, 'parameter'], [equals, 'operator'], [value, 'text']);
    return place;
  }
  tokens.push([blank, 'text']);
  if (word === '\\\n') {
    tokens.push([word, 'punctuation']);
    return place;
  }
  const name = place === 'command' ? /^\w+(?==)/.exec(word)?.[0] : undefined;
  if (name) {
    tokens.push([name, 'text'], ['=', 'operator'], [word.slice(name.length + 1), 'string']);
    return 'value';
  }
  if (word[0] === '"' || word[0] === '$') addExpansions(tokens, word);
  else tokens.push([word, roleOfWord(word, place)]);
  if (place !== 'command') return place === 'loop' && word === 'in' ? 'argument' : place;
  if (word === 'for' || word === 'case') return 'loop';
  return BEFORE_COMMAND.test(word) || word === '{' || word === 'export' ? 'command' : 'argument';
}

function roleOfWord(word: string, place: Place): Role {
  if (word[0] === "'" || place === 'value') return 'string';
  if (place === 'loop') return word === 'in' ? 'keyword' : 'text';
  if (place === 'argument') return word === ']' || word === ']]' ? 'function' : 'text';
  if (word === '{' || word === '}') return 'punctuation';
  return BEFORE_COMMAND.test(word) || KEYWORD.test(word) ? 'keyword' : 'function';
}

function addExpansions(tokens: Token[], word: string): void {
  let from = 0;
  for (let found = VARIABLE.exec(word); found; found = VARIABLE.exec(word)) {
    if (found[1]) continue;
    tokens.push([word.slice(from, found.index), 'string'], ['$', 'special'], [found[0].slice(1), 'text']);
    from = VARIABLE.lastIndex;
  }
  tokens.push([word.slice(from), word[0] === '"' ? 'string' : 'text']);
}

function addHereDocument(tokens: Token[], script: string, from: number, label: string): number {
  const closing = new RegExp(`^\\t*${label}$`, 'gm');
  closing.lastIndex = from;
  const found = closing.exec(script);
  tokens.push([script.slice(from, found?.index), 'string'], [found?.[0] ?? '', 'keyword']);
  return found ? closing.lastIndex : script.length;
}
