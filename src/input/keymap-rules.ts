import { UserError } from '../errors.js';
import { normalizeKey } from './key-spec.js';
import type { Binding } from './keymap-table.js';

export interface Entry {
  readonly context: string;
  readonly action: string;
  readonly description: string;
  readonly keys: readonly string[];
  /** The default keys that give way when a user wants them for something else. */
  readonly yielding: readonly string[];
  /** Codex does not know this action. */
  readonly own: boolean;
}

/** Keys that a user chose, by `context.action`. */
type Chosen = Map<string, readonly string[]>;

/** Other names under which Codex's settings reach an action. */
const FALLBACKS = new Map([
  ['global.submit', 'composer.submit'],
  ['global.queue', 'composer.queue'],
  ['global.toggle_shortcuts', 'composer.toggle_shortcuts'],
  ['pager.find', 'pager.search'],
]);

const MAIN = ['global', 'chat', 'composer'];
/** Contexts that hear the same key press. */
const HEARD_TOGETHER = [
  [...MAIN, 'editor'],
  ['global', 'list'],
  ['global', 'approval'],
  ['global', 'viewer'],
];
const ALLOWED_OVERLAPS = [
  'composer.submit editor.insert_newline enter',
  'global.clear_terminal list.move_right ctrl-l',
];
const RESERVED_IN_MAIN = 'ctrl-c ctrl-d ctrl-v ctrl-alt-v shift-tab esc alt-left alt-right / ! @ $'.split(' ');
const RESERVED_IN_PAGER = ['esc', 'left', 'right', 'enter'];

export function tableEntries(table: Record<string, Record<string, Binding>>, own: boolean): Entry[] {
  return Object.entries(table).flatMap(([context, actions]) =>
    Object.entries(actions).map(([action, [defaults, description]]) => {
      const marked = defaults.split(' ').filter(Boolean);
      const keys = marked.map((key) => key.replace(/^~(?=.)/, ''));
      const yielding = keys.filter((key, index) => own || key !== marked[index]);
      return { context, action, description, keys, yielding, own };
    }),
  );
}

/** Codex checks the names in its own table, and each release has more of them. Only those in ours are checked here. */
export function configuredKeys(entries: readonly Entry[], codexKeymap: unknown, inkKeymap: unknown): Chosen {
  const known = new Set(entries.map(nameOf));
  const chosen: Chosen = new Map();
  for (const [table, config] of [
    ['tui.keymap', codexKeymap],
    ['tui.ink_keymap', inkKeymap],
  ] as const) {
    const settings = new Map(settingsIn(table, config));
    for (const [written, value] of settings) {
      const name = FALLBACKS.get(written) ?? written;
      if (!known.has(name) && table === 'tui.ink_keymap') throw new UserError(`${table}.${name} is not an action.`);
      if (!known.has(name) || (name !== written && settings.has(name))) continue;
      const keys = parseKeys(`${table}.${written}`, value);
      if (keys) chosen.set(name, keys);
    }
  }
  return chosen;
}

/** Applies the user's keys, drops the defaults that yield to them, and refuses what is still ambiguous. */
export function settleConflicts(defaults: readonly Entry[], chosen: Chosen): Entry[] {
  const choices = defaults.flatMap((entry) => (chosen.get(nameOf(entry)) ?? []).map((key) => ({ entry, key })));
  const entries = defaults.map((entry) => {
    const yields = (key: string): boolean =>
      entry.yielding.includes(key) && choices.some((choice) => choice.key === key && clash(choice.entry, entry, key));
    return { ...entry, keys: chosen.get(nameOf(entry)) ?? entry.keys.filter((key) => !yields(key)) };
  });
  for (const { entry, key } of choices) {
    if (isReserved(entry, key)) throw new UserError(`Keymap: ${nameOf(entry)} cannot use "${key}", which is reserved.`);
    const rival = entries.find((other) => other.keys.includes(key) && clash(entry, other, key));
    if (rival) {
      throw new UserError(
        `Keymap: ${nameOf(entry)} and ${nameOf(rival)} both use "${key}". Give one of them another key.`,
      );
    }
  }
  return entries;
}

function settingsIn(table: string, config: unknown): [name: string, value: unknown][] {
  return fieldsOf(table, config).flatMap(([context, actions]) =>
    fieldsOf(`${table}.${context}`, actions).map(([action, value]): [string, unknown] => [
      `${context}.${action}`,
      value,
    ]),
  );
}

function fieldsOf(path: string, table: unknown): [string, unknown][] {
  if (typeof (table ?? {}) !== 'object' || Array.isArray(table)) throw new UserError(`${path} must be a table.`);
  return Object.entries(table ?? {}).filter(([, value]) => value !== null);
}

/** Newer Codex has chords, which we lack. An action with nothing but chords keeps its defaults, to stay in reach. */
function parseKeys(path: string, value: unknown): string[] | undefined {
  const specs: unknown[] = Array.isArray(value) ? value : [value];
  const keys = specs
    .filter((spec) => typeof spec !== 'string' || !spec.trim().includes(' '))
    .map((spec) => {
      const key = typeof spec === 'string' && normalizeKey(spec);
      if (key) return key;
      throw new UserError(`${path}: ${JSON.stringify(spec)} is not a key. Write one like "ctrl-t", "shift-a" or "f5".`);
    });
  return keys.length === 0 && specs.length > 0 ? undefined : [...new Set(keys)];
}

function clash(one: Entry, other: Entry, key: string): boolean {
  const names = [nameOf(one), nameOf(other)].sort();
  if (names[0] === names[1] || ALLOWED_OVERLAPS.includes(`${names.join(' ')} ${key}`)) return false;
  if (one.context === other.context) return true;
  return HEARD_TOGETHER.some((contexts) => contexts.includes(one.context) && contexts.includes(other.context));
}

function isReserved(entry: Entry, key: string): boolean {
  if (entry.keys.includes(key)) return false;
  return MAIN.includes(entry.context)
    ? RESERVED_IN_MAIN.includes(key)
    : entry.context === 'pager' && RESERVED_IN_PAGER.includes(key);
}

function nameOf({ context, action }: Entry): string {
  return `${context}.${action}`;
}
