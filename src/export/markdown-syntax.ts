import { sanitize, sanitizeBlock } from '../text/sanitize.js';

// GitHub draws these fences instead of showing them, and some can fetch or offer a commit.
const ACTIVE_LANGUAGES = /^(?:mermaid|geojson|topojson|stl|math|suggestion)$/i;
const ENTITIES: Record<string, string> = { '<': '&lt;', '>': '&gt;', '&': '&amp;' };

/** One line of text that Markdown shows as it is: no markup, HTML, bare link, mention or issue reference. */
export function escapeText(text: string): string {
  return (
    sanitize(text)
      .replace(/[<>&]/g, (char) => ENTITIES[char] ?? char)
      .replace(/[\\`*[\]|~$]|(?<![a-z\d])_|_(?![a-z\d])|:(?=\/\/)|(?<=www)\.|!$/gi, '\\$&')
      .replace(/^( *\d+(?=[.)])| *(?=[-+#=:]))/, '$1\\')
      // GitHub finds these after it has read the escapes, so only a zero-width space stops them.
      .replace(/(?<![a-z\d])@|#(?=\d)/gi, '$&&#8203;')
  );
}

export function codeSpan(text: string): string {
  const code = sanitize(text);
  if (code.trim() === '') return '';
  const ticks = ticksAround(code, 1);
  const pad = /^[` ]|[` ]$/.test(code) ? ' ' : '';
  return ticks + pad + code + pad + ticks;
}

export function codeBlock(text: string, language = ''): string {
  const code = sanitizeBlock(text).trimEnd();
  const ticks = ticksAround(code, 3);
  const label = /^[\w+#-]+$/.test(language) && !ACTIVE_LANGUAGES.test(language) ? language : '';
  return `${ticks}${label}\n${code}\n${ticks}`;
}

export function quoted(markdown: string): string {
  return prefixed(markdown, '> ', '> ');
}

export function prefixed(markdown: string, first: string, rest: string): string {
  return markdown
    .split('\n')
    .map((line, index) => (index === 0 ? first : rest) + line)
    .map((line) => line.trimEnd())
    .join('\n');
}

function ticksAround(code: string, least: number): string {
  let length = least;
  for (const [run] of code.matchAll(/`+/g)) length = Math.max(length, run.length + 1);
  return '`'.repeat(length);
}

export function paragraphs(texts: readonly string[]): string {
  return texts.filter(Boolean).join('\n\n');
}
