import type { Input } from '../input/input.js';
import type { Keymap } from '../input/keymap.js';
import type { Line } from '../text/line.js';
import type { ViewContext } from '../view/context.js';

export interface DialogContext extends ViewContext {
  /** The most rows that the dialog may take. */
  readonly height: number;
  readonly keymap: Keymap;
  /** Keys are going elsewhere, so the dialog shows no hint about them. */
  readonly unfocused?: boolean;
}

/** A question that takes the composer's place. It is immutable: a key gives its next state, or its result. */
export interface Dialog<Result> {
  /** At most `height` rows, none wider than `width`. */
  rows(context: DialogContext): Line[];
  handle(input: Input, context: DialogContext): Outcome<Result>;
  /** Letters are its own for now, as in a text field, and not the start of a message. */
  readonly takesText?: boolean;
}

export type Outcome<Result> = Dialog<Result> | { readonly result: Result };
