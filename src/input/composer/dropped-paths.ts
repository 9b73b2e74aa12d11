/** One word of a POSIX shell, made of any quoted, escaped and bare pieces. */
const SHELL_WORD = /(?:\$'(?:[^'\\]|\\.)*'|'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"\\])+/gs;
const SHELL_PIECE = /\$'((?:[^'\\]|\\.)*)'|'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gs;
/** One word of cmd or PowerShell, where a backslash is only part of a path. */
const WINDOWS_WORD = /"([^"]*)"|'((?:[^']|'')*)'|\S+/g;

/**
 * The lists of paths that a paste may be, the likeliest first. Terminals quote dropped files for the shell,
 * or put one on each line, or do neither.
 */
export function droppedPaths(pasted: string): string[][] {
  const text = pasted.trim();
  const isShellWords = text.replace(SHELL_WORD, '').trim() === '';
  return [
    [text],
    isShellWords ? (text.match(SHELL_WORD)?.map(unquote) ?? []) : [],
    text.split(/\s*\n\s*/),
    Array.from(
      text.replace(/^& /, '').matchAll(WINDOWS_WORD),
      ([word, double, single]) => double ?? single?.replaceAll("''", "'") ?? word,
    ),
    text.split(/ (?=\/)/),
  ].filter((paths) => paths.length > 0);
}

function unquote(word: string): string {
  return word.replace(
    SHELL_PIECE,
    (_piece, ansi?: string, single?: string, double?: string, escaped?: string) =>
      ansi?.replace(/\\(.)/g, '$1') ?? single ?? double?.replace(/\\(["\\$`])/g, '$1') ?? escaped ?? '',
  );
}
