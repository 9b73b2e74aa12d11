import type { Block, Leaf } from './blocks.js';
import { CODE_INDENT, indentOf, outdent, RULE } from './containers.js';
import { markedLexer } from './lexer.js';
import { displayFormula } from './maths.js';

const HEADING = /^(#{1,6})(?:[ \t]+|$)/;
const FENCE = /^(?:`{3,}(?!.*`)|~{3,})/;
const UNDERLINE = /^ {0,3}(?:(=+)|-+)[ \t]*$/;
const DELIMITER_CELL = /^:?-+:?$/;
// The kinds of HTML block that run to a closing mark, where the others run to a blank line.
const HTML_ENDS = [
  [/^<(?:script|pre|style|textarea)\b/i, /<\/(?:script|pre|style|textarea)>/i],
  [/^<!--/, /-->/],
  [/^<[?!]/, />/],
] as const;
const LONGEST_TAG = 500;

export interface LeafStart {
  readonly leaf: Leaf;
  readonly lines: string[];
}

/** The leaf that a line starts. Plain text starts none, and may continue a paragraph or a table. */
export function leafStart(line: string, inParagraph: boolean): LeafStart | undefined {
  const indent = indentOf(line);
  if (indent >= CODE_INDENT) {
    return inParagraph ? undefined : { leaf: { kind: 'indented' }, lines: [outdent(line, CODE_INDENT)] };
  }
  const text = line.slice(indent);
  if (RULE.test(text)) return { leaf: { kind: 'rule' }, lines: [] };
  const [opening, hashes] = HEADING.exec(text) ?? [];
  if (opening && hashes) {
    const title = text.slice(opening.length).trimEnd();
    return { leaf: { kind: 'heading', level: hashes.length }, lines: [title.replace(/(?:^|[ \t])#+$/, '')] };
  }
  const marker = FENCE.exec(text)?.[0];
  if (marker) {
    const language = /[^,\s]+/.exec(text.slice(marker.length))?.[0];
    return { leaf: { kind: 'fence', marker, indent, language }, lines: [] };
  }
  const formula = displayFormula(text);
  if (formula) return { leaf: formula, lines: [text] };
  if (text[0] !== '<' || !startsHtml(text.slice(0, LONGEST_TAG), inParagraph)) return undefined;
  return { leaf: { kind: 'html', end: HTML_ENDS.find(([start]) => start.test(text))?.[1] }, lines: [line] };
}

function startsHtml(text: string, inParagraph: boolean): boolean {
  return (
    markedLexer()
      .blockTokens(`${inParagraph ? 'text\n' : ''}${text}\n`)
      .at(-1)?.type === 'html'
  );
}

export function closesFence(line: string, marker: string): boolean {
  const text = line.trim();
  return text.startsWith(marker) && indentOf(line) < CODE_INDENT && text === marker.charAt(0).repeat(text.length);
}

/** The heading that a paragraph becomes if `line` underlines it. */
export function underlinedHeading(line: string): Leaf | undefined {
  const found = UNDERLINE.exec(line);
  return found ? { kind: 'heading', level: found[1] ? 1 : 2 } : undefined;
}

/** Whether `line` makes a table's header of the last line of a paragraph. */
export function endsInHeader({ lines, linesBefore }: Block, line: string): boolean {
  const header = lines.at(-1) ?? '';
  return (linesBefore + lines.length === 1 || header.startsWith('|')) && startsTable(header, line);
}

export function startsTable(header: string, line: string): boolean {
  if (!line.includes('|') || !header.includes('|')) return false;
  const cells = splitCells(line);
  return cells.length === splitCells(header).length && cells.every((cell) => DELIMITER_CELL.test(cell));
}

export function splitCells(row: string): string[] {
  const inner = row.trim().replace(/^\||(?<!\\)\|$/g, '');
  return inner.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll('\\|', '|'));
}
