import type { Links } from 'marked';
import { type Block, LOOKAHEAD, type Scan } from './blocks.js';
import { markedLexer } from './lexer.js';

const LABEL = /\[([^[\]]+)\]/g;
// Not an index, a task's box, an alert or an inline link.
const LIKELY_REFERENCE = /(?:^|[\s(*])\[(?![ xX]\]|!)[^[\]]+\](?!\()/;
const DEFINITION = /^ {0,3}\[[^[\]]+\]:.{1,2000}$/;

/** Takes a line that defines a link. One that may be too late to be used stays text, so that its address shows. */
export function takeDefinition(scan: Scan, line: string): boolean {
  const inTime = scan.line <= (scan.firstReference ?? scan.line) + LOOKAHEAD;
  const token = inTime && DEFINITION.test(line) ? markedLexer().blockTokens(line)[0] : undefined;
  if (token?.type !== 'def') return false;
  if (!scan.definitions.has(token.tag)) scan.definitions.set(token.tag, { href: token.href, line: scan.line });
  return true;
}

export function mayRefer({ leaf: { kind }, lines }: Block): boolean {
  if (kind !== 'text' && kind !== 'heading' && kind !== 'table') return false;
  return lines.some((line) => line.includes('[') && LIKELY_REFERENCE.test(line.replace(/`[^`]*`/g, '')));
}

/** The definitions that a block may use: those that are certain to be known by the time it is drawn. */
export function linksFor(block: Block, { definitions }: Scan): Links {
  const links: Links = Object.create(null);
  if (definitions.size === 0) return links;
  const lastLine = block.endedAt + (mayRefer(block) ? LOOKAHEAD : 0);
  for (const [, label = ''] of block.lines.join('\n').matchAll(LABEL)) {
    const tag = label.trim().replace(/\s+/g, ' ').toLowerCase();
    const definition = definitions.get(tag);
    if (definition && definition.line <= lastLine) links[tag] = { href: definition.href };
  }
  return links;
}
