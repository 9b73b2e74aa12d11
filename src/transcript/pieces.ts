/** About this many characters are drawn at a time: a screenful or two. */
export const PIECE_LENGTH = 4096;

export interface MarkdownPiece {
  readonly text: string;
  /** It carries on the code block that the piece before it left open. */
  readonly midFence: boolean;
}

const LONG_PIECE = 4 * PIECE_LENGTH;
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
  let piece = { text: '', midFence: false };
  let fence: { readonly marks: string; readonly opener: string; readonly nested: boolean } | undefined;
  let definitions = '';
  let afterBlank = false;
  for (const line of source.split('\n')) {
    const [, indent, marks] = FENCE.exec(line) ?? [];
    const closes = fence !== undefined && marks?.startsWith(fence.marks) === true && line.trimEnd().endsWith(marks);
    const isOverdue = piece.text.length > LONG_PIECE;
    const startsBlock = afterBlank && piece.text.length > PIECE_LENGTH && STARTS_BLOCK.test(line);
    if (!fence && (startsBlock || (isOverdue && BULLET.test(line)))) {
      pieces.push(piece);
      piece = { text: '', midFence: false };
    } else if (fence && !fence.nested && !closes && isOverdue) {
      pieces.push({ ...piece, text: piece.text + fence.marks });
      piece = { text: `${fence.opener}\n`, midFence: true };
    }
    piece.text += `${line}\n`;
    afterBlank = line.trim() === '';
    if (closes) fence = undefined;
    else if (!fence && marks) fence = { marks, opener: line, nested: indent !== '' };
    else if (!fence && definitions.length < LONG_PIECE && LINK_DEFINITION.test(line)) definitions += `${line}\n\n`;
  }
  return [...pieces, piece].map((each) => ({ ...each, text: definitions + each.text }));
}
