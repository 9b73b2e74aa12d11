import type * as Marked from 'marked';
import type * as CjkFriendly from 'marked-cjk-friendly';
import { load } from './on-demand.js';

const CJK = /[\u1100-\u11ff\u2e80-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uffee\ud840-\ud8bf]/;

let marked: typeof Marked | undefined;
let cjkOptions: Marked.MarkedOptions | undefined;

/** A fresh lexer for `text`. It is only ever handed short pieces: its time and stack grow too fast with hostile input. */
export function markedLexer(text = ''): Marked.Lexer {
  marked ??= load<typeof Marked>('marked');
  if (!CJK.test(text)) return new marked.Lexer({ gfm: true });
  // CommonMark wants a space beside emphasis that starts or ends with punctuation, and these languages have no spaces.
  cjkOptions ??= new marked.Marked(load<typeof CjkFriendly>('marked-cjk-friendly').default()).defaults;
  return new marked.Lexer(cjkOptions);
}
