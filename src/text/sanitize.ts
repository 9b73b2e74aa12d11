// Controls, line separators, and the bidi embeddings, overrides and isolates that can reorder what a reader sees.
const UNSAFE = /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/;
const EVERY_UNSAFE = new RegExp(UNSAFE, 'g');
const UNSAFE_IN_BLOCK = new RegExp(`(?![\\n\\t])${UNSAFE.source}`);
const INVISIBLE =
  /[\x00-\x09\x0b-\x1f\x7f-\x9f\xad\u061c\u200b-\u200f\u2028-\u202e\u2060-\u206f\ufeff\u{e0000}-\u{e007f}]/gu;

/** A whole escape sequence. An unterminated string sequence ends with its line, so it cannot hide what follows. */
export const ESCAPE_SEQUENCE =
  /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|(?:\x1b[\]PX^_]|[\x90\x98\x9d-\x9f])[^\x07\x1b\x9c\n]*(?:\x07|\x1b\\|\x9c)?|\x1b[ -/]*[0-~]/g;

const STAND_INS: Record<string, string> = { '\t': '    ', '\n': ' ', '\u2028': ' ', '\u2029': ' ' };

/** Makes text inert and one line long: escape sequences and controls go, and a tab becomes four spaces. */
export function sanitize(text: string): string {
  if (!UNSAFE.test(text)) return text;
  return text.replace(ESCAPE_SEQUENCE, '').replace(EVERY_UNSAFE, (char) => STAND_INS[char] ?? '');
}

/** As `sanitize`, but newlines and tabs stay. */
export function sanitizeBlock(text: string): string {
  if (!UNSAFE_IN_BLOCK.test(text)) return text;
  return text
    .replace(ESCAPE_SEQUENCE, '')
    .replace(EVERY_UNSAFE, (char) => (char === '\n' || char === '\t' ? char : (STAND_INS[char] ?? '')));
}

/** Spells out every character that would not show, for text that a person must see exactly. Newlines stay. */
export function revealHidden(text: string): string {
  return text.replace(INVISIBLE, (char) => (char === '\t' ? char : `⟨U+${hex(char)}⟩`));
}

function hex(char: string): string {
  return (char.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
}
