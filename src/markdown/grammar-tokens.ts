import type { Emitter, HLJSApi, LanguageFn } from 'highlight.js';
import { remembering } from '../text/remember.js';
import { load } from './on-demand.js';
import type { Role, Token } from './syntax-colors.js';

const SCOPES: Partial<Record<Role, string>> = {
  keyword: 'keyword doctag template-tag',
  function: 'title attr name selector-tag link',
  type: 'type title.class attribute meta selector-class selector-id',
  string: 'string addition',
  constant: 'number literal built_in symbol variable.constant',
  operator: 'operator tag section bullet selector-pseudo',
  punctuation: 'punctuation',
  comment: 'comment quote',
  parameter: 'params',
  special: 'variable.language deletion strong emphasis',
  escape: 'regexp char',
  text: 'subst variable property',
};
const EMBEDDED = new Map([
  ['xml', ['css', 'javascript']],
  ['dockerfile', ['bash']],
]);
// `attr` is a key in data formats, but these grammars give it to other things.
const ATTR_SCOPES = new Map([
  ['xml', 'attribute'],
  ['javascript', 'property'],
]);
const WITHOUT_OPERATORS = new Set(['plaintext', 'markdown', 'diff', 'xml']);
const PRIMITIVE_TYPE = /^(?:number|string|boolean|void|any|unknown|never)$/;
const OPERATOR_OR_PUNCTUATION = /([-+*/%=<>!&|^~?:]+)|[,;{}()[\]]+/g;

const highlighterFor = remembering(createHighlighter);
const roleOf = remembering(findRole);

/** The tokens of `code` by a highlight.js grammar, if there is one of that name. */
export function grammarTokens(code: string, grammar: string): Token[] | undefined {
  const emitter = highlighterFor(grammar)?.highlight(code, { language: grammar })._emitter;
  if (!(emitter instanceof TokenCollector) || !emitter.finished) return undefined;
  return WITHOUT_OPERATORS.has(grammar) ? emitter.tokens : markOperators(emitter.tokens);
}

/** Each language has a highlighter to itself, so that its colours do not depend on what else has been loaded. */
function createHighlighter(grammar: string): HLJSApi | undefined {
  if (!/^[a-z\d-]+$/.test(grammar)) return undefined;
  const highlighter = load<HLJSApi>('highlight.js/lib/core').newInstance();
  highlighter.configure({ __emitter: TokenCollector });
  try {
    for (const name of [grammar, ...(EMBEDDED.get(grammar) ?? [])]) {
      const definition = load<LanguageFn>(`highlight.js/lib/languages/${name}`)(highlighter);
      definition.classNameAliases = { ...definition.classNameAliases, attr: ATTR_SCOPES.get(name) ?? 'attr' };
      highlighter.registerLanguage(name, () => definition);
    }
  } catch {
    return undefined;
  }
  return highlighter;
}

/** Takes the place of highlight.js's token tree and HTML. */
class TokenCollector implements Emitter {
  readonly tokens: Token[] = [];
  /** Stays false if a grammar fails part of the way through. */
  finished = false;
  private readonly open: Role[] = [];

  addText(text: string): void {
    const role = this.open.at(-1) ?? 'text';
    if (text !== '') this.tokens.push([text, role === 'constant' && PRIMITIVE_TYPE.test(text) ? 'keyword' : role]);
  }
  startScope(scope: string): void {
    const outer = this.open.at(-1) ?? 'text';
    const inherits = outer === 'constant' || (outer === 'parameter' && scope === 'property');
    this.open.push(inherits ? outer : (roleOf(scope) ?? outer));
  }
  endScope(): void {
    this.open.pop();
  }
  openNode(scope: string): void {
    this.startScope(scope);
  }
  closeNode(): void {
    this.endScope();
  }
  __addSublanguage(inner: TokenCollector): void {
    for (const token of inner.tokens) this.tokens.push(token);
  }
  finalize(): void {
    this.finished = true;
  }
  toHTML(): string {
    return '';
  }
}

function findRole(scope: string): Role | undefined {
  const role = (Object.keys(SCOPES) as Role[]).find((key) => SCOPES[key]?.split(' ').includes(scope));
  const parent = scope.lastIndexOf('.');
  return role ?? (parent < 0 ? undefined : findRole(scope.slice(0, parent)));
}

/** Most grammars leave operators and punctuation unmarked. */
function markOperators(tokens: readonly Token[]): Token[] {
  const marked: Token[] = [];
  for (const token of tokens) {
    const [text, role] = token;
    let from = 0;
    if (role === 'text' || role === 'parameter') {
      for (let found = OPERATOR_OR_PUNCTUATION.exec(text); found; found = OPERATOR_OR_PUNCTUATION.exec(text)) {
        marked.push([text.slice(from, found.index), role], [found[0], found[1] ? 'operator' : 'punctuation']);
        from = OPERATOR_OR_PUNCTUATION.lastIndex;
      }
    }
    marked.push(from === 0 ? token : [text.slice(from), role]);
  }
  return marked;
}
