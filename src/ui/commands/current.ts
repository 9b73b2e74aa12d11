import type { Choice, SelectOptions } from '../../dialogs/select.js';

/** Labels the choice that is in force, and starts the cursor on it or else on `fallback`. */
export function markCurrent<Value>(
  choices: readonly Choice<Value>[],
  isCurrent: (value: Value) => boolean,
  fallback = 0,
): Pick<SelectOptions<Value>, 'choices' | 'initial'> {
  const current = choices.findIndex(({ value }) => isCurrent(value));
  return {
    choices: choices.map((choice, index) =>
      index === current ? { ...choice, label: `${choice.label} (current)` } : choice,
    ),
    initial: current === -1 ? fallback : current,
  };
}
