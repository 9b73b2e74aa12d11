import { boundaryAtOrBefore, lineEnd, lineStart, nextBoundary, previousBoundary } from '../editor/boundaries.js';
import type { Editor } from '../editor/editor.js';
import { columnsBetween, fittingEnd, layoutOf } from '../editor/layout.js';
import { isBlank, runEnd, wordEnd, wordStart } from '../editor/words.js';
import { matchingBracket } from './objects.js';
import type { Action } from './state.js';

export interface Journey {
  readonly editor: Editor;
  readonly count?: number;
  readonly character?: string;
  /** Made by `;` or `,`, so it must not stop where it already is. */
  readonly repeated?: boolean;
}

export interface Arrival {
  readonly at: number;
  /** An operator takes the character there too, or the whole of both lines. */
  readonly reach?: 'inclusive' | 'lines';
  readonly goal?: number;
}

type Move = (journey: Journey) => Arrival | undefined;

const END_OF_LINE = Number.MAX_SAFE_INTEGER;

export const MOTIONS: Partial<Record<Action, Move>> = {
  move_left: stepping((text, at) => (text[at - 1] === '\n' ? at : previousBoundary(text, at))),
  move_right: stepping((text, at) => (text[at] === '\n' ? at : nextBoundary(text, at))),
  move_up: (journey) => toColumn(journey, -(journey.count ?? 1)),
  move_down: (journey) => toColumn(journey, journey.count ?? 1),
  move_word_forward: stepping((text, at) => nextWord(text, at, false)),
  move_big_word_forward: stepping((text, at) => nextWord(text, at, true)),
  move_word_backward: stepping((text, at) => previousWord(text, at, false)),
  move_big_word_backward: stepping((text, at) => previousWord(text, at, true)),
  move_word_end: stepping((text, at) => lastOfWord(text, at, false), 'inclusive'),
  move_big_word_end: stepping((text, at) => lastOfWord(text, at, true), 'inclusive'),
  move_line_start: ({ editor }) => ({ at: lineStart(editor.text, editor.cursor) }),
  move_first_non_blank: ({ editor }) => ({ at: firstNonBlank(editor.text, editor.cursor) }),
  move_line_end: ({ editor: { text, cursor }, count = 1 }) => {
    const start = lineAway(text, cursor, count - 1);
    return start === undefined ? undefined : { at: lineEnd(text, start), goal: END_OF_LINE };
  },
  move_matching_bracket: ({ editor }) => inclusive(matchingBracket(editor.text, editor.cursor)),
  jump_top: ({ editor, count = 1 }) => toLine(editor.text, count),
  jump_bottom: ({ editor, count = Number.POSITIVE_INFINITY }) => toLine(editor.text, count),
  find_forward: (journey) => find(journey, 1, false),
  till_forward: (journey) => find(journey, 1, true),
  find_backward: (journey) => find(journey, -1, false),
  till_backward: (journey) => find(journey, -1, true),
};

export function isMotion(name: string | undefined): name is Action {
  return name !== undefined && (name in MOTIONS || name.startsWith('repeat_find'));
}

export function firstNonBlank(text: string, at: number): number {
  const start = lineStart(text, at);
  return text[start] !== '\n' && isBlank(text, start) ? runEnd(text, start) : start;
}

/** The start of the line `distance` lines off, or of the furthest there is. Undefined if it cannot leave this one. */
export function lineAway(text: string, at: number, distance: number): number | undefined {
  const origin = lineStart(text, at);
  const step =
    distance < 0
      ? (start: number) => lineStart(text, start - 1)
      : (start: number) => text.indexOf('\n', start) + 1 || start;
  const start = repeat(origin, Math.abs(distance), step);
  return start === origin && distance !== 0 ? undefined : start;
}

/** Stops early once a step goes nowhere. */
export function repeat(from: number, count: number, step: (at: number) => number): number {
  let at = from;
  for (let done = 0, previous = -1; done < count && at !== previous; done++) [previous, at] = [at, step(at)];
  return at;
}

function stepping(step: (text: string, at: number) => number, reach?: 'inclusive'): Move {
  return ({ editor: { text, cursor }, count = 1 }) => ({ at: repeat(cursor, count, (at) => step(text, at)), reach });
}

/** An empty line counts as a word. */
function nextWord(text: string, from: number, big: boolean): number {
  let at = runEnd(text, from, big);
  while (isBlank(text, at) && !isEmptyLine(text, at)) at = nextBoundary(text, at);
  return at;
}

function previousWord(text: string, from: number, big: boolean): number {
  const start = wordStart(text, from, big);
  const emptyLine = text.slice(start, from).lastIndexOf('\n\n');
  return emptyLine < 0 ? start : start + emptyLine + 1;
}

function lastOfWord(text: string, from: number, big: boolean): number {
  return Math.max(from, previousBoundary(text, wordEnd(text, nextBoundary(text, from), big)));
}

function isEmptyLine(text: string, at: number): boolean {
  return text[at] === '\n' && text[at - 1] === '\n';
}

function toColumn({ editor }: Journey, distance: number): Arrival | undefined {
  const { text, cursor } = editor;
  const start = lineAway(text, cursor, distance);
  if (start === undefined) return undefined;
  const layout = layoutOf(editor, END_OF_LINE);
  const goal = editor.goal ?? columnsBetween(layout, lineStart(text, cursor), cursor);
  return { at: fittingEnd(layout, start, lineEnd(text, start), goal), reach: 'lines', goal };
}

function toLine(text: string, number: number): Arrival {
  return { at: firstNonBlank(text, lineAway(text, 0, number - 1) ?? 0), reach: 'lines' };
}

function find(
  { editor: { text, cursor }, count = 1, character = '', repeated }: Journey,
  direction: 1 | -1,
  till: boolean,
): Arrival | undefined {
  const start = lineStart(text, cursor);
  const line = text.slice(start, lineEnd(text, cursor));
  const [ahead, back] = direction > 0 ? [nextBoundary, previousBoundary] : [previousBoundary, nextBoundary];
  let at = till && repeated && count === 1 ? ahead(line, cursor - start) : cursor - start;
  for (let left = count; left > 0; left--) {
    const found =
      direction > 0 ? line.indexOf(character, nextBoundary(line, at)) : line.slice(0, at).lastIndexOf(character);
    if (found < 0) return undefined;
    at = boundaryAtOrBefore(line, found);
  }
  return { at: start + (till ? back(line, at) : at), reach: direction > 0 ? 'inclusive' : undefined };
}

function inclusive(at: number | undefined): Arrival | undefined {
  return at === undefined ? undefined : { at, reach: 'inclusive' };
}
