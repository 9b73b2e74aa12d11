// Code is matched too, so that it is passed over whole.
const DIRECTIVE =
  /```.*?(?:```|$)|`[^`\n]*`|[ \t]?(?<![\w:])(:{1,2})([a-z]+(?:-[a-z]+)*)\{((?:[^"{}\n]|"(?:[^"\\]|\\.){0,4000}"){0,400})\}/gs;
const ATTRIBUTE = /(\w+)=(?:"((?:[^"\\]|\\.)*)"|(\S+))/g;

/** Codex's desktop app has the model write directives, such as `::git-commit{…}`, which it draws as buttons and cards. */
export function withoutDirectives(message: string): string {
  if (!/:[a-z-]{3,40}\{/.test(message)) return message;
  const plain = message.replace(DIRECTIVE, (whole, colons?: string, name: string = '', attributes: string = '') => {
    if (colons === undefined || (colons === ':' && !name.startsWith('codex-'))) return whole;
    const found = Array.from(attributes.matchAll(ATTRIBUTE), ([, key, quoted, bare]) => [key, quoted ?? bare]);
    const { title, body, file, start, path } = Object.fromEntries(found);
    // These two hold words that the message says nowhere else.
    if (name === 'code-comment')
      return `- **${title ?? 'Comment'}** ${[file, start].filter(Boolean).join(':')} ${body ?? ''}`;
    return name.endsWith('citation') && path ? ` ${path}` : '';
  });
  return plain === message ? message : plain.trimEnd();
}
