import type { Input } from '../input/input.js';
import { spellKey } from '../input/key-spec.js';
import { actionFor } from '../input/keymap.js';
import { DIM, type Line, lineText, span, YELLOW } from '../text/line.js';
import type { Dialog, DialogContext, Outcome } from './dialog.js';
import { singleRow } from './foreign-text.js';
import { isTyped, noteInput, type Typing } from './typing.js';

/*
 * A dialog that opens unasked meets keys that were meant for the draft. This module tells the two apart.
 * While there is a draft, everything goes on into it. Without one, a letter is held: if more text follows, it began a
 * message and is handed to the draft, and only if the keyboard stays quiet was it an answer.
 */

export interface Guard<Result> {
  readonly dialog: Dialog<Result>;
  /** When it was first painted. Absent until then, and while something covers it. */
  readonly shownAt?: number;
  /** The user gave it the keys although there is a draft. */
  readonly focused?: boolean;
  /** A key that writes nothing has moved something in it, so the user knows that it is there. */
  readonly engaged?: boolean;
  /** Letters that may yet begin a message, and the dialog as it was before them. */
  readonly held?: { readonly inputs: readonly Input[]; readonly before: Dialog<Result> };
  /** The answer, if no other input has come by `at`. */
  readonly due?: { readonly result: Result; readonly at: number };
}

/** One input, and the state of things just before it. */
export interface Moment {
  readonly input: Input;
  readonly at: number;
  readonly typing: Typing;
  readonly draftEmpty: boolean;
  readonly context: DialogContext;
}

export interface Routed<Result> {
  readonly guard: Guard<Result>;
  readonly typing: Typing;
  /** For the composer, in order, as if no dialog were open. */
  readonly toDraft: readonly Input[];
  /** An answer that needs no wait. */
  readonly answer?: { readonly result: Result };
}

type Step<Result> = Pick<Routed<Result>, 'guard'> & Partial<Routed<Result>>;

/** Moves the keys between the draft and the dialog. No sentence holds it, and no habit ends one with it. */
const FOCUS_KEY = 'shift-tab';
/** Nobody reacts sooner, so an earlier key was already on its way. */
export const REACTION_MS = 200;
/** The longest that systems wait before a key that is held down starts to repeat. */
const REPEAT_DELAY_MS = 700;
/** Too short to notice, and longer than the gaps in a paste without brackets. */
const PASTE_GAP_MS = 60;
/** Within these times of the dialog's opening, or of the last message, a user may well be starting a sentence. */
const NEW_DIALOG_MS = 1000;
const RECENT_DRAFT_MS = 10_000;
/** How long a letter then waits for the next one: three of the user's own gaps, within these bounds. */
const NEXT_LETTER_MS = { least: 300, unknown: 400, most: 900 };

export function routeInput<Result>(guard: Guard<Result>, moment: Moment): Routed<Result> {
  const step = route(guard, moment);
  const { toDraft = [] } = step;
  return { ...step, toDraft, typing: noteInput(moment.typing, moment.input, moment.at, toDraft.length > 0) };
}

/** Call after each paint that shows the dialog. */
export function markShown<Result>(guard: Guard<Result>, at: number): Guard<Result> {
  return guard.shownAt === undefined ? { ...guard, shownAt: at } : guard;
}

/** Call when the pager, an editor, the shell or another dialog takes the screen. */
export function markHidden<Result>(guard: Guard<Result>): Guard<Result> {
  return { dialog: guard.dialog, held: guard.held };
}

/** The dialog and, while there is a draft to draw under it, a row that says where the keys go. */
export function guardRows(guard: Guard<unknown>, draftEmpty: boolean, context: DialogContext): Line[] {
  if (draftEmpty) return guard.dialog.rows(context);
  const key = spellKey(FOCUS_KEY);
  const hint = guard.focused
    ? span(`Press ${key} to go back to your draft`, DIM)
    : span(`Press ${key} to answer. Until then, keys go to your draft.`, YELLOW);
  const rows = guard.dialog.rows({ ...context, height: Math.max(1, context.height - 1), unfocused: !guard.focused });
  const shown = guard.focused ? rows : rows.map((row) => row.filter(({ mark }) => mark !== 'caret'));
  return [...shown, singleRow([hint], context.width)].slice(0, context.height);
}

function route<Result>(guard: Guard<Result>, moment: Moment): Step<Result> {
  const { input, draftEmpty, context } = moment;
  const key = input.type === 'key' ? input.key : '';
  if (key === FOCUS_KEY && !draftEmpty) {
    return { guard: { ...released(guard), focused: !guard.focused && guard.shownAt !== undefined } };
  }
  if (!(draftEmpty || guard.focused)) return toDraft(guard, input);
  if (input.type === 'paste' || isTyped(input)) return routeText(guard, moment);
  if (key === 'backspace' && guard.held) return { guard: { ...released(guard), dialog: guard.held.before } };
  const outcome = guard.dialog.handle(input, context);
  if (isAnswer(outcome) || actionFor(context.keymap, 'list', key) === 'accept')
    return routeAnswerKey(guard, outcome, moment);
  if (differs(guard.dialog, outcome, context) || guard.dialog.takesText) {
    return { guard: { ...released(guard), dialog: outcome, engaged: true } };
  }
  // The transcript and the editor stay within reach.
  return actionFor(context.keymap, 'global', key) ? toDraft(guard, input) : { guard: { ...guard, due: undefined } };
}

function routeText<Result>(guard: Guard<Result>, moment: Moment): Step<Result> {
  const { input, at, typing, context } = moment;
  const { dialog, held } = guard;
  const seen = wasSeen(guard, at);
  if (dialog.takesText && !seen && !guard.engaged) return toDraft(guard, input);
  const outcome = dialog.handle(input, context);
  if (
    !isAnswer(outcome) &&
    (dialog.takesText || (input.type === 'paste' && guard.engaged && differs(dialog, outcome, context)))
  ) {
    return { guard: { ...released(guard), dialog: outcome } };
  }
  if (
    input.type === 'paste' ||
    !(isAnswer(outcome) || differs(dialog, outcome, context) || isPressedAgain(guard, input))
  ) {
    return toDraft(guard, input);
  }
  if (noteInput(typing, input, at, false).repeats > 1)
    return { guard: { ...released(guard), dialog: held?.before ?? dialog } };
  if (held && !continuesAnswer(guard, moment)) return toDraft(guard, input);
  const holding = {
    ...released(guard),
    held: { inputs: [...(held?.inputs ?? []), input], before: held?.before ?? dialog },
  };
  if (!isDeliberate(guard, moment)) return { guard: holding };
  if (!isAnswer(outcome)) return { guard: { ...holding, dialog: outcome } };
  const isYes = context.keymap.approval.approve.includes(input.key);
  const wait = isYes && !held && !mayBeWriting(guard, moment) ? PASTE_GAP_MS : nextLetterWait(typing);
  return { guard: { ...holding, due: { result: outcome.result, at: at + wait } } };
}

/** Enter, Esc, or another key that writes nothing and answers. */
function routeAnswerKey<Result>(guard: Guard<Result>, outcome: Outcome<Result>, moment: Moment): Step<Result> {
  const { input, at, typing, context } = moment;
  const key = input.type === 'key' ? input.key : '';
  const ignored = { guard: { ...guard, due: undefined } };
  if (key === 'ctrl-c' || actionFor(context.keymap, 'list', key) === 'cancel') {
    // A refusal grants nothing, and whoever wants to stop should not have to ask twice.
    const isRepeat = isHeldDown(moment) || (key === typing.lastKey && continuesEarlierKeys(guard, moment));
    return isAnswer(outcome) && !isRepeat ? { guard: released(guard), answer: outcome } : ignored;
  }
  // After a letter that did nothing, or as fast as in a paste, Enter ends a message.
  const { held } = guard;
  if (held && (at - typing.lastAt < PASTE_GAP_MS || (!guard.due && held.before === guard.dialog)))
    return toDraft(guard, input);
  const afterEditor = context.keymap.global.open_external_editor.includes(typing.lastKey ?? '');
  const endsPaste = guard.dialog.takesText && typing.lastKey !== undefined && at - typing.lastAt < PASTE_GAP_MS;
  if (afterEditor || endsPaste || !isDeliberate(guard, moment)) return ignored;
  const answer = held && guard.due ? guard.due : outcome;
  if (!isAnswer(answer)) return { guard: { ...released(guard), dialog: answer, engaged: true } };
  const isNew = at - (guard.shownAt ?? at) < NEW_DIALOG_MS && !guard.engaged && !held;
  // On a new dialog it may be the first repeat of a key that is held down, which the second would give away.
  const wait = isNew ? NEXT_LETTER_MS.least : PASTE_GAP_MS;
  return { guard: { ...guard, due: { result: answer.result, at: at + wait } } };
}

function toDraft<Result>(guard: Guard<Result>, input: Input): Step<Result> {
  const { held, dialog, shownAt } = guard;
  return { guard: { dialog: held?.before ?? dialog, shownAt }, toDraft: [...(held?.inputs ?? []), input] };
}

function released<Result>(guard: Guard<Result>): Guard<Result> {
  return { ...guard, held: undefined, due: undefined };
}

/** A second character begins a word, unless it is the same key again or both only move through a list. */
function continuesAnswer(guard: Guard<unknown>, { input, context }: Moment): boolean {
  const isListKey = (each: Input | undefined): boolean =>
    each?.type === 'key' &&
    (/^(?:\d|space)$/.test(each.key) || actionFor(context.keymap, 'list', each.key) !== undefined);
  return isPressedAgain(guard, input) || (!guard.due && isListKey(input) && isListKey(guard.held?.inputs.at(-1)));
}

function isPressedAgain({ held }: Guard<unknown>, input: Input): boolean {
  return held?.inputs.every(({ text }) => text === input.text) ?? false;
}

function isDeliberate(guard: Guard<unknown>, moment: Moment): boolean {
  return wasSeen(guard, moment.at) && !isHeldDown(moment) && !continuesEarlierKeys(guard, moment);
}

function wasSeen({ shownAt }: Guard<unknown>, at: number): boolean {
  return shownAt !== undefined && at - shownAt >= REACTION_MS;
}

function isHeldDown({ input, at, typing }: Moment): boolean {
  return noteInput(typing, input, at, false).repeats > 0;
}

/** It comes hard on a key from before the dialog showed: as a first repeat, a double press, or the Enter after `y`. */
function continuesEarlierKeys({ shownAt = Infinity }: Guard<unknown>, { at, typing }: Moment): boolean {
  return typing.lastAt <= shownAt && at - typing.lastAt < REPEAT_DELAY_MS;
}

function mayBeWriting({ shownAt = Infinity, focused }: Guard<unknown>, { at, typing }: Moment): boolean {
  return !focused && (at - shownAt < NEW_DIALOG_MS || at - typing.draftAt < RECENT_DRAFT_MS);
}

function nextLetterWait({ pace }: Typing): number {
  const { least, unknown, most } = NEXT_LETTER_MS;
  return pace === undefined ? unknown : Math.min(most, Math.max(least, 3 * pace));
}

function isAnswer<Result>(outcome: Outcome<Result>): outcome is { readonly result: Result } {
  return 'result' in outcome;
}

/** A key that changes nothing on the screen meant nothing to the dialog. */
function differs(before: Dialog<unknown>, after: Dialog<unknown>, context: DialogContext): boolean {
  const [was, is] = [before, after].map((dialog) => dialog.rows(context).map(lineText).join('\n'));
  return was !== is;
}
