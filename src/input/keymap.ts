import { UserError } from '../errors.js';
import { spellKey } from './key-spec.js';
import { codexKeys, type Entry, ownKeys, settleConflicts, tableEntries } from './keymap-rules.js';
import { CODEX_ACTIONS, OWN_ACTIONS } from './keymap-table.js';
import { VIM_ACTIONS } from './keymap-vim-table.js';

type Actions = typeof CODEX_ACTIONS & typeof VIM_ACTIONS & typeof OWN_ACTIONS;

export type KeyContext = keyof Actions;
export type KeyAction<Context extends KeyContext> = keyof Actions[Context] & string;

/** The keys of every action, by context. The first key is the one that hints show. */
export type Keymap = { readonly [Context in KeyContext]: Readonly<Record<KeyAction<Context>, readonly string[]>> };

export const DEFAULT_ENTRIES: readonly Entry[] = [
  ...tableEntries(CODEX_ACTIONS, false),
  ...tableEntries(VIM_ACTIONS, false),
  ...tableEntries(OWN_ACTIONS, true),
];

export const DEFAULT_KEYMAP: Keymap = toKeymap(DEFAULT_ENTRIES);

/**
 * The defaults under `[tui.keymap]`, and under `[tui.ink_keymap]`, which can also hold the actions that Codex would
 * refuse. A bad key or a conflict in our own table is a `UserError`. Nothing in Codex's is: its conflicts go to `warn`.
 */
export function loadKeymap(codexKeymap: unknown, inkKeymap?: unknown, warn?: (problem: string) => void): Keymap {
  const own = ownKeys(DEFAULT_ENTRIES, inkKeymap);
  const chosen = new Map([...codexKeys(DEFAULT_ENTRIES, codexKeymap), ...own]);
  const complain = (problem: string, action: string): void => {
    if (own.has(action)) throw new UserError(problem);
    warn?.(problem);
  };
  return chosen.size === 0 ? DEFAULT_KEYMAP : toKeymap(settleConflicts(DEFAULT_ENTRIES, chosen, complain));
}

export function actionFor<Context extends KeyContext>(
  keymap: Keymap,
  context: Context,
  key: string,
): KeyAction<Context> | undefined {
  const actions: Readonly<Record<string, readonly string[]>> = keymap[context];
  return Object.keys(actions).find((action): action is KeyAction<Context> => actions[action]?.includes(key) === true);
}

/** The action's first key as a hint spells it, unless it has none. */
export function keyHint<Context extends KeyContext>(
  keymap: Keymap,
  context: Context,
  action: KeyAction<Context>,
): string | undefined {
  const actions: Readonly<Record<string, readonly string[]>> = keymap[context];
  const key = actions[action]?.[0];
  return key && spellKey(key);
}

function toKeymap(entries: readonly Entry[]): Keymap {
  const keymap: Record<string, Record<string, readonly string[]>> = {};
  for (const { context, action, keys } of entries) {
    keymap[context] ??= {};
    keymap[context][action] = keys;
  }
  return keymap as Keymap;
}
