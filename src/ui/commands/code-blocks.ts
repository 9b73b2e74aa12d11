export interface CodeBlock {
  readonly language: string;
  /** With the ending of its last line. */
  readonly code: string;
}

/** The margin of a list or a quote, the fence, and the first word after it. */
const OPENING = /^((?:[ \t>]|[-*+] |\d{1,9}[.)] ){0,40})(`{3,}(?!.*`)|~{3,})[ \t]*([\w+#.-]{0,20})/;

/** The fenced blocks of some Markdown, byte for byte. A Markdown lexer would change their tabs and line endings. */
export function codeBlocksIn(markdown: string): CodeBlock[] {
  const lines = markdown.split(/(?<=\n)/);
  const blocks: CodeBlock[] = [];
  for (let at = 0; at < lines.length; at++) {
    const [, margin = '', fence, language = ''] = OPENING.exec(lines[at] ?? '') ?? [];
    if (fence === undefined) continue;
    const inside = marginPattern(margin);
    const closing = new RegExp(`^ {0,3}${fence}+\\s*$`);
    let code = '';
    while (++at < lines.length) {
      const whole = lines[at] ?? '';
      const taken = inside.exec(whole)?.[0];
      if (taken === undefined) {
        // The quote has ended, and this line may open another block.
        at--;
        break;
      }
      if (closing.test(whole.slice(taken.length))) break;
      code += whole.slice(taken.length);
    }
    if (code.trim() !== '') blocks.push({ language, code });
  }
  return blocks;
}

/** A block's lines repeat its quote marks, and have spaces under its list markers. */
function marginPattern(margin: string): RegExp {
  const parts = [...margin].map((mark) => (mark === '>' ? '>' : mark === '\t' ? '\t?' : ' ?'));
  return new RegExp(`^${parts.join('').replace(/(?: \?)+/g, (run) => ` {0,${run.length / 2}}`)}`);
}
