import { lineEnd, lineStart, nextBoundary } from '../editor/boundaries.js';
import type { Editor } from '../editor/editor.js';
import { isBlank, runEnd, wordEnd } from '../editor/words.js';
import { wholeLines } from './modes.js';
import { type Arrival, firstNonBlank, lineAway, MOTIONS, repeat } from './motions.js';
import { objectRange } from './objects.js';
import type { Action, Command, Motion, Range, VimBuffer } from './state.js';

const REVERSED: Partial<Record<Action, Action>> = {
  find_forward: 'find_backward',
  find_backward: 'find_forward',
  till_forward: 'till_backward',
  till_backward: 'till_forward',
};

export function travel(
  { editor, vim: { lastFind } }: VimBuffer,
  { action, character }: Motion,
  count?: number,
): Arrival | undefined {
  if (!action.startsWith('repeat_find')) return MOTIONS[action]?.({ editor, count, character });
  const again = lastFind && (action === 'repeat_find' ? lastFind.action : REVERSED[lastFind.action]);
  return again && MOTIONS[again]?.({ editor, count, character: lastFind?.character, repeated: true });
}

/** What the command's operator acts on, if its motion or object is to be had. */
export function rangeOf(buffer: VimBuffer, { action, target, count }: Command): Range | undefined {
  const { editor } = buffer;
  const { text, cursor } = editor;
  const times = count ?? 1;
  if (target?.type === 'object') return objectRange(editor, target, times);
  if (target?.type === 'characters') return { from: cursor, to: repeat(cursor, times, (at) => nextBoundary(text, at)) };
  if (target?.type !== 'motion') {
    const last = lineAway(text, cursor, times - 1);
    return last === undefined ? undefined : wholeLines(text, cursor, last);
  }
  const range = target.action.endsWith('word_forward')
    ? wordsRange(buffer, target, times, action === 'start_change_operator')
    : motionRange(editor, target, travel(buffer, target, count));
  // Vim deletes whole lines when nothing but blanks would be left of them.
  const isWholeLines =
    range && action === 'start_delete_operator' && spansLines(text, range) && isAloneOnLines(text, range);
  return isWholeLines ? wholeLines(text, range.from, range.to) : range;
}

function motionRange({ text, cursor }: Editor, { action }: Motion, arrival: Arrival | undefined): Range | undefined {
  if (!arrival) return undefined;
  const from = Math.min(cursor, arrival.at);
  const to = Math.max(cursor, arrival.at);
  if (arrival.reach === 'lines') return wholeLines(text, from, to);
  if (arrival.reach === 'inclusive') return { from, to: text[to] === '\n' ? to : nextBoundary(text, to) };
  return action === 'move_line_end' ? { from, to } : exclusiveRange(text, from, to);
}

/** `cw` leaves the blanks after its last word, and no operator follows `w` from that word to the next line. */
function wordsRange(buffer: VimBuffer, motion: Motion, count: number, changes: boolean): Range {
  const { text, cursor } = buffer.editor;
  const big = motion.action === 'move_big_word_forward';
  if (changes && !isBlank(text, cursor)) {
    return { from: cursor, to: repeat(runEnd(text, cursor, big), count - 1, (at) => wordEnd(text, at, big)) };
  }
  const [lastWord = cursor, next = cursor] = [count - 1, count].map((words) => travel(buffer, motion, words)?.at);
  const limit = Math.max(lineEnd(text, lastWord), nextBoundary(text, lastWord));
  return exclusiveRange(text, cursor, Math.min(next, limit));
}

/** A range that ends at the start of a line stops at the end of the one before. */
function exclusiveRange(text: string, from: number, to: number): Range {
  if (from === to || text[to - 1] !== '\n') return { from, to };
  return from <= firstNonBlank(text, from) ? wholeLines(text, from, to - 1) : { from, to: to - 1 };
}

function spansLines(text: string, { from, to }: Range): boolean {
  return lineEnd(text, from) < to;
}

function isAloneOnLines(text: string, { from, to }: Range): boolean {
  return (text.slice(lineStart(text, from), from) + text.slice(to, lineEnd(text, to))).trim() === '';
}
