import type { Dialog, Outcome } from './dialog.js';

/** Runs `dialog`, and turns its result into another result or another dialog. */
export function chain<First, Result>(dialog: Dialog<First>, next: (result: First) => Outcome<Result>): Dialog<Result> {
  return {
    takesText: dialog.takesText,
    rows: (context) => dialog.rows(context),
    handle(input, context) {
      const outcome = dialog.handle(input, context);
      return 'result' in outcome ? next(outcome.result) : chain(outcome, next);
    },
  };
}

export function mapResult<From, To>(dialog: Dialog<From>, map: (result: From) => To): Dialog<To> {
  return chain(dialog, (result) => ({ result: map(result) }));
}
