import type { Input } from '../../input/input.js';
import { keyOfCharacter } from './names.js';
import { createPaste, type Paste } from './paste.js';
import { type Report, readSequence, type Sequence } from './sequences.js';

export type { Report };

export interface KeyParser {
  push(text: string): void;
  dispose(): void;
}

const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';
const TEXT_RUN = /[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]+/y;
const BREAKS = '\r\n\t';
const INNER_BREAK = /[^\r\n\t][\r\n\t]+[^\r\n\t]/;
/** More text than this in one read was not typed. */
const LONGEST_TYPED_RUN = 1000;

/** How long a silence ends each thing that can be under way, in milliseconds. */
const TIMEOUT_MS = { escape: 2, typing: 10, altKey: 50, unbracketedPaste: 100, sequence: 500, bracketedPaste: 2000 };

/**
 * Splits what a terminal sends into keys, pastes and reports. Typed text is emitted at once. Only an Enter or Tab
 * hard on its heels waits a moment: if more text follows, it was all a paste without brackets.
 */
export function createKeyParser(emit: (inputs: (Input | Report)[]) => void): KeyParser {
  let batch: (Input | Report)[] = [];
  let unread = '';
  let paste: Paste | undefined;
  let bracketed = false;
  let justTyped = false;
  let heldBreaks = '';
  let timer: NodeJS.Timeout | undefined;
  let lastChance: NodeJS.Immediate | undefined;

  function read(text: string, silent: boolean): void {
    dispose();
    unread += text;
    while (unread && (bracketed ? readPasted() : readTyped(silent)));
    if (silent) {
      unread = '';
      endBurst();
    }
    const wait = timeoutMs();
    // After a busy spell timers run before input is polled, so let it be polled once more.
    if (wait)
      timer = setTimeout(() => {
        lastChance = setImmediate(read, '', true);
      }, wait);
    const inputs = batch;
    batch = [];
    if (inputs.length > 0) emit(inputs);
  }

  function readPasted(): boolean {
    const end = unread.indexOf(PASTE_END);
    const tail = unread.slice(-PASTE_END.length);
    const possibleEnd = tail.slice(Math.max(0, tail.lastIndexOf('\x1b')));
    const length = end >= 0 ? end : unread.length - (PASTE_END.startsWith(possibleEnd) ? possibleEnd.length : 0);
    paste?.add(unread.slice(0, length));
    unread = unread.slice(end >= 0 ? end + PASTE_END.length : length);
    if (end >= 0) endBurst();
    return end >= 0;
  }

  function readTyped(silent: boolean): boolean {
    TEXT_RUN.lastIndex = 0;
    const run = TEXT_RUN.exec(unread)?.[0];
    const sequence: Sequence | undefined = run ? { length: run.length } : readSequence(unread, silent);
    if (!sequence) return false;
    if (run) takeText(run);
    else if (unread.startsWith(PASTE_START)) {
      endBurst();
      paste = createPaste();
      bracketed = true;
    } else if (sequence.meaning) {
      if (sequence.meaning.type === 'key') endBurst();
      batch.push(sequence.meaning);
    }
    unread = unread.slice(sequence.length);
    return true;
  }

  function takeText(run: string): void {
    const text = heldBreaks + run;
    heldBreaks = '';
    if (text.length > LONGEST_TYPED_RUN || INNER_BREAK.test(justTyped ? ` ${text}` : text)) paste ??= createPaste();
    if (paste) {
      paste.add(text);
      return;
    }
    for (const character of text) {
      const isBreak = BREAKS.includes(character);
      if (isBreak && justTyped) heldBreaks += character;
      else batch.push(keyOfCharacter(character));
      justTyped ||= !isBreak;
    }
  }

  function endBurst(): void {
    if (paste) batch.push(paste.finish());
    for (const character of heldBreaks) batch.push(keyOfCharacter(character));
    paste = undefined;
    bracketed = justTyped = false;
    heldBreaks = '';
  }

  function timeoutMs(): number | undefined {
    if (bracketed) return TIMEOUT_MS.bracketedPaste;
    if (unread.endsWith('\x1b') && unread.length <= 2) return TIMEOUT_MS.escape;
    if (unread) return unread.length === 2 ? TIMEOUT_MS.altKey : TIMEOUT_MS.sequence;
    if (paste) return TIMEOUT_MS.unbracketedPaste;
    return justTyped ? TIMEOUT_MS.typing : undefined;
  }

  function dispose(): void {
    clearTimeout(timer);
    clearImmediate(lastChance);
  }

  return { push: (text) => read(text, false), dispose };
}
