import type { Leaf } from './blocks.js';

// A formula is TeX, in which Markdown's marks mean other things. It is shown as it was written.

const CODE_OR_ADDRESS = /(?<!`)(`+)[^`](?:[^`]|(?!\1)`){0,500}?\1(?!`)|:\/\/\S+|\]\([^\s)]+/;
const FORMULAS = [
  /\$\$[^$`]{1,1000}\$\$/,
  // As in Pandoc, so that `$5 or $10` and `$HOME/$USER` are no formulas.
  /(?<![\w$])\$(?![\s$])[^$`\n]{1,500}(?<![\s\\])\$(?![\w${(])/,
  /\\\([^`]{1,500}?\\\)/,
  // Without a sign of mathematics, these are only escaped brackets.
  /\\\[(?=\s|[^\]]{0,100}?(?:[=^_{+]|\\[a-z]))[^`]{1,1000}?\\\]/,
];
const INLINE = new RegExp(`${CODE_OR_ADDRESS.source}|(${FORMULAS.map(({ source }) => source).join('|')})|\\\\.`, 'g');
const MAY_HOLD_FORMULA = /\$|\\[([]/;
const DISPLAY_ENDS = { dollars: /\$\$/, bracket: /\\\]/ };

/** `text` with each formula in it replaced. */
export function replaceFormulas(text: string, replace: (formula: string) => string): string {
  if (!MAY_HOLD_FORMULA.test(text)) return text;
  return text.replace(INLINE, (found, _ticks, formula?: string) => (formula ? replace(formula) : found));
}

/** The formula that a line opens and leaves for a later line to close. */
export function displayFormula(line: string): Leaf | undefined {
  if (!line.includes('$$') && !line.includes('\\')) return undefined;
  const text = line.replace(/`[^`]*`/g, '').trim();
  const name = /^\\begin\{([a-z]+)\*?\}/i.exec(text)?.[1];
  if (name) {
    const end = new RegExp(`\\\\end\\{${name}\\*?\\}`);
    return end.test(text) ? { kind: 'math' } : { kind: 'math', end, spansBlanks: true };
  }
  const opens = (mark: string): boolean => text.startsWith(mark) || text.endsWith(`: ${mark}`);
  const spansBlanks = text.length === 2;
  if (opens('$$') && text.split('$$').length === 2) return { kind: 'math', end: DISPLAY_ENDS.dollars, spansBlanks };
  return opens('\\[') && !text.includes(']') ? { kind: 'math', end: DISPLAY_ENDS.bracket, spansBlanks } : undefined;
}
