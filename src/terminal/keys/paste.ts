import type { Input } from '../../input/input.js';
import type { Report } from './sequences.js';

const MAX_PASTE_BYTES = 10 * 1024 * 1024;

export interface Paste {
  add(text: string): void;
  finish(): Input | Report;
}

/** Collects one paste. Past the limit it only counts. */
export function createPaste(): Paste {
  let text = '';
  let bytes = 0;
  return {
    add(more) {
      bytes += Buffer.byteLength(more);
      text = bytes > MAX_PASTE_BYTES ? '' : text + more;
    },
    finish: () =>
      bytes > MAX_PASTE_BYTES ? { type: 'pasteRefused' } : { type: 'paste', text: text.replace(/\r\n?/g, '\n') },
  };
}
