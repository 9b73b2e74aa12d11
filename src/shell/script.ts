import { isBlank, pieceEnd } from './words.js';

/**
 * The commands of a script that is only words joined by `&&`, `||`, `;`, `|` and newlines. Undefined for anything
 * more: a redirect, an expansion, a subshell, a comment, a syntax error. Backslashes stay, as they do in Codex.
 */
export function plainCommands(script: string): string[][] | undefined {
  const commands: string[][] = [];
  let words: string[] = [];
  let inWord = false;
  let needsCommand = true;
  for (let at = 0; at < script.length; ) {
    const end = script.startsWith('&&', at) || script.startsWith('||', at) ? at + 2 : pieceEnd(script, at);
    if (end === undefined) return undefined;
    const piece = script.slice(at, end);
    at = end;
    if (isOperator(piece)) {
      if (words.length === 0) return undefined;
      needsCommand = piece !== ';';
    }
    if (isOperator(piece) || piece === '\n') words = [];
    if (isOperator(piece) || isBlank(piece) || piece === '\\\n') {
      inWord = false;
      continue;
    }
    const text = literalText(piece, inWord);
    const quotesProgram = words.length === (inWord ? 1 : 0) && text !== piece;
    if (text === undefined || quotesProgram) return undefined;
    if (words.length === 0) commands.push(words);
    words.push(inWord ? words.pop() + text : text);
    inWord = true;
    needsCommand = false;
  }
  return needsCommand ? undefined : commands;
}

export function isOperator(word: string): boolean {
  return word === '|' || word === '&&' || word === '||' || word === ';';
}

function literalText(piece: string, inWord: boolean): string | undefined {
  if (piece[0] === '\\') return piece;
  if (piece[0] === "'") return piece.slice(1, -1);
  if (piece[0] === '"') return /[$`]/.test(piece.replace(/\\./gs, '')) ? undefined : piece.slice(1, -1);
  return /[$`<>()&]/.test(piece) || (!inWord && piece[0] === '#') ? undefined : piece;
}
