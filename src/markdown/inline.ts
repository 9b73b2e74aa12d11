import type * as Entities from 'entities/decode';
import type { Links, MarkedToken, Token, Tokens } from 'marked';
import { BOLD, CYAN, type Line, PLAIN, type Span, type Style, span } from '../text/line.js';
import { isAlphanumeric } from '../text/line-break.js';
import { linkTarget } from '../text/link.js';
import { sanitize } from '../text/sanitize.js';
import { inlineTokens, textToken } from './inline-tokens.js';
import { FILE_REFERENCE, fileLink, localTarget, mentionedFileLink } from './local-link.js';
import { load } from './on-demand.js';

export interface InlineContext {
  readonly cwd?: string;
  readonly links: Links;
}

interface Writer {
  readonly cwd?: string;
  readonly lines: Span[][];
  /** Whether the last thing written was the path of a local link. */
  afterPath: boolean;
}

const EMPHASIS = { strong: BOLD, em: { italic: true }, del: { strike: true } };
const UNDERLINE: Style = { underline: true };
const ADDRESS: Style = { ...CYAN, ...UNDERLINE };
const TILDE = textToken('~');
const WEB = /^https?:\/\//i;
const ENTITY = /&#?\w+;/;

let entities: typeof Entities | undefined;

/** The styled lines of a paragraph, heading or table cell, not yet wrapped. */
export function inlineLines(text: string, style: Style, { cwd, links }: InlineContext): Line[] {
  const writer: Writer = { cwd, lines: [[]], afterPath: false };
  writeTokens(writer, inlineTokens(text, links), style);
  return writer.lines;
}

function writeTokens(writer: Writer, tokens: readonly Token[], style: Style): void {
  (tokens as MarkedToken[]).forEach((token, index) => {
    switch (token.type) {
      case 'strong':
      case 'em':
      case 'del':
        if (isRange(token, tokens[index - 1], tokens[index + 1]))
          writeTokens(writer, [TILDE, ...token.tokens, TILDE], style);
        else writeTokens(writer, token.tokens, combine(style, EMPHASIS[token.type]));
        break;
      case 'image':
        writeTokens(writer, token.tokens, style);
        break;
      case 'link':
        writeLink(writer, token, style);
        break;
      case 'codespan':
        writeMentions(writer, token.text, CYAN);
        break;
      case 'br':
        write(writer, '\n', style);
        break;
      case 'escape':
        write(writer, token.text, style);
        break;
      default:
        writeMentions(writer, token.type === 'text' ? decode(token.raw) : token.raw, style);
    }
  });
}

/** Single tildes inside words, as in `1~2 or 3~4`, strike nothing out. */
function isRange({ raw }: Token, before: Token | undefined, after: Token | undefined): boolean {
  return /^~[^~]/.test(raw) && (isAlphanumeric(before?.raw.at(-1) ?? '') || isAlphanumeric(after?.raw ?? ''));
}

function writeLink(writer: Writer, { raw, href, text, tokens }: Tokens.Link, style: Style): void {
  const address = sanitize(raw[0] === '[' ? decode(href) : text);
  const labelStyle = WEB.test(address) ? combine(style, UNDERLINE) : style;
  const isBare = raw[0] !== '[' && raw[0] !== '<';
  const path = localTarget(address, writer.cwd);
  if (isBare) write(writer, raw, { ...labelStyle, link: linkTarget(href) });
  else if (path !== undefined) {
    write(writer, path, { ...style, ...CYAN, link: fileLink(sanitize(path), writer.cwd) });
    writer.afterPath = true;
  } else {
    // Only the address is a link, since a label can say anything.
    const link = linkTarget(address) ?? mentionedFileLink(address, writer.cwd);
    const shown = span(address, { ...ADDRESS, link });
    if (text === address) writer.lines.at(-1)?.push(shown);
    else {
      writeTokens(writer, tokens, labelStyle);
      writer.lines.at(-1)?.push(span(' ('), shown, span(')'));
    }
  }
}

/** Writes text in which each `file:line` is a link. */
function writeMentions(writer: Writer, text: string, style: Style): void {
  let from = 0;
  if (writer.cwd && /:\d/.test(text)) {
    for (const { 0: mention, index } of text.matchAll(FILE_REFERENCE)) {
      const link = mentionedFileLink(mention, writer.cwd);
      if (!link) continue;
      write(writer, text.slice(from, index), style);
      write(writer, mention, { ...style, link });
      from = index + mention.length;
    }
  }
  write(writer, text.slice(from), style);
}

function write(writer: Writer, text: string, style: Style): void {
  // A description that starts with a colon stays beside the path that it describes.
  let from = writer.afterPath && text.startsWith('\n:') ? 1 : 0;
  writer.afterPath = false;
  for (let end = text.indexOf('\n', from); end >= 0; end = text.indexOf('\n', from)) {
    writer.lines.at(-1)?.push(span(text.slice(from, end), style));
    writer.lines.push([]);
    from = end + 1;
  }
  writer.lines.at(-1)?.push(span(text.slice(from), style));
}

function combine(style: Style, added: Style): Style {
  return style === PLAIN ? added : { ...style, ...added };
}

function decode(text: string): string {
  if (!ENTITY.test(text)) return text;
  entities ??= load<typeof Entities>('entities/decode');
  return entities.decodeHTMLStrict(text);
}
