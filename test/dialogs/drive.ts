import type { Dialog, DialogContext, Outcome } from '../../src/dialogs/dialog.js';
import type { Input } from '../../src/input/input.js';
import { DEFAULT_KEYMAP } from '../../src/input/keymap.js';
import { lineText } from '../../src/text/line.js';
import { DEFAULT_VIEW } from '../../src/view/context.js';

/** A key by name, or any other input. */
type Move = string | Input;

export function paste(text: string): Input {
  return { type: 'paste', text };
}

export function inputOf(move: Move): Input {
  if (typeof move !== 'string') return move;
  return { type: 'key', key: move, text: move === 'space' ? ' ' : move.length === 1 ? move : undefined };
}

export function contextOf(overrides: Partial<DialogContext> = {}): DialogContext {
  return { ...DEFAULT_VIEW, width: 80, height: 30, cwd: '/repo', keymap: DEFAULT_KEYMAP, ...overrides };
}

export function play<Result>(dialog: Dialog<Result>, moves: readonly Move[], context = contextOf()): Outcome<Result> {
  let outcome: Outcome<Result> = dialog;
  for (const move of moves) {
    if ('result' in outcome) throw new Error(`The dialog ended before ${JSON.stringify(move)}`);
    outcome = outcome.handle(inputOf(move), context);
  }
  return outcome;
}

export function resultOf<Result>(dialog: Dialog<Result>, moves: readonly Move[], context = contextOf()): Result {
  const outcome = play(dialog, moves, context);
  if (!('result' in outcome)) throw new Error(`The dialog is still open:\n${screenOf(outcome, [], context)}`);
  return outcome.result;
}

export function screenOf(dialog: Dialog<unknown>, moves: readonly Move[] = [], context = contextOf()): string {
  const outcome = play(dialog, moves, context);
  if ('result' in outcome) throw new Error(`The dialog ended with ${JSON.stringify(outcome.result)}`);
  const rows = outcome.rows(context).map((row) => lineText(row).trimEnd());
  return rows.join('\n');
}
