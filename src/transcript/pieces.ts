/** About this many characters are drawn at a time: a screenful or two. */
export const PIECE_LENGTH = 4096;

export interface MarkdownPiece {
  readonly text: string;
  /** It carries on the code block that the piece before it left open. */
  readonly midFence: boolean;
}

const LONG_PIECE = 4 * PIECE_LENGTH;
/** Past this, a piece ends at the next line, even if a table or a numbered list then starts afresh. */
const LONGEST_PIECE = 16 * PIECE_LENGTH;
const BULLET = /^[-+*] /;
const FENCE = /^([ \t>]*(?:(?:[-+*]|\d+[.)]) +)?)(`{3,}(?=[^`]*$)|~{3,})/;
const STARTS_BLOCK = /^(?![-+*]\s|\d+[.)]\s)\S/;
const LINK_DEFINITION = /^ {0,3}\[[^\]\n]+\]: *\S/;

/** Cuts text after whole lines. */
export function splitText(text: string): string[] {
  const pieces: string[] = [];
  for (let from = 0; from < text.length; ) {
    const end = text.indexOf('\n', from + PIECE_LENGTH) + 1 || text.length;
    pieces.push(text.slice(from, end));
    from = end;
  }
  return pieces;
}

/**
 * Cuts Markdown, without parsing it, where each side reads the same alone: between top-level blocks, and inside a very
 * long code block or bulleted list. Every piece gets the link definitions, which reach across blocks.
 */
export function splitMarkdown(source: string): MarkdownPiece[] {
  const pieces: MarkdownPiece[] = [];
  let piece = { from: 0, opener: '' };
  let fence: { readonly marks: string; readonly opener: string; readonly nested: boolean } | undefined;
  let definitions = '';
  let afterBlank = false;
  const cut = (at: number): void => {
    pieces.push({ text: piece.opener + source.slice(piece.from, at), midFence: piece.opener !== '' });
    piece = { from: at, opener: fence ? `${fence.opener}\n` : '' };
  };
  for (let at = 0; at < source.length; ) {
    const end = source.indexOf('\n', at) + 1 || source.length + 1;
    const line = source.slice(at, end - 1);
    const [, indent, marks] = FENCE.exec(line) ?? [];
    const closes = fence !== undefined && marks?.startsWith(fence.marks) === true && line.trimEnd().endsWith(marks);
    const length = at - piece.from;
    const isOverdue = length > LONG_PIECE;
    const startsBlock = afterBlank && length > PIECE_LENGTH && STARTS_BLOCK.test(line);
    const readsAlike = fence ? isOverdue && !fence.nested : startsBlock || (isOverdue && BULLET.test(line));
    if (!closes && (readsAlike || length > LONGEST_PIECE)) cut(at);
    afterBlank = line.trim() === '';
    if (closes) fence = undefined;
    else if (!fence && marks) fence = { marks, opener: line.slice(0, 200), nested: indent !== '' };
    else if (!fence && definitions.length < LONG_PIECE && LINK_DEFINITION.test(line)) definitions += `${line}\n\n`;
    at = end;
  }
  cut(source.length);
  return pieces.map((each) => ({ ...each, text: definitions + each.text }));
}
