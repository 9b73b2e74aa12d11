import type * as Marked from 'marked';
import { load } from './on-demand.js';

let marked: typeof Marked | undefined;

/** A fresh lexer. It is only ever handed short pieces: its time and stack grow too fast with hostile input. */
export function markedLexer(): Marked.Lexer {
  marked ??= load<typeof Marked>('marked');
  return new marked.Lexer({ gfm: true });
}
