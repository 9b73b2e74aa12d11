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

/**
 * Codex checks its own table, and each release allows more in it. So what we cannot use there is passed over:
 * unknown names, chords, and modifiers such as `cmd`. An action left with none of its keys keeps its defaults.
 */
export function codexKeys(entries: readonly Entry[], table: unknown): Chosen {
  const chosen: Chosen = new Map();
  for (const [name, specs] of settingsIn(table)) {
    const keys = specs.flatMap((spec) => (typeof spec === 'string' && normalizeKey(spec)) || []);
    const isKnown = entries.some((entry) => nameOf(entry) === name);
    if (isKnown && (keys.length > 0 || specs.length === 0)) chosen.set(name, [...new Set(keys)]);
  }
  return chosen;
}

/** Nobody else checks our own table, so a mistake in it is an error. */
export function ownKeys(entries: readonly Entry[], table: unknown): Chosen {
  const path = 'tui.ink_keymap';
  const tables = [
    [path, table] as const,
    ...fieldsOf(table).map(([name, value]) => [`${path}.${name}`, value] as const),
  ];
  const [notTable] = tables.find(([, value]) => typeof (value ?? {}) !== 'object' || Array.isArray(value)) ?? [];
  if (notTable) throw new UserError(`${notTable} must be a table.`);
  for (const [name, specs] of settingsIn(table)) {
    if (!entries.some((entry) => nameOf(entry) === name)) throw new UserError(`${path}.${name} is not an action.`);
    const bad = specs.find((spec) => typeof spec !== 'string' || !(spec.trim().includes(' ') || normalizeKey(spec)));
    if (bad === undefined) continue;
    throw new UserError(
      `${path}.${name}: ${JSON.stringify(bad)} is not a key. Write one like "ctrl-t", "shift-a" or "f5".`,
    );
  }
  return codexKeys(entries, table);
}

/**
 * Applies the user's keys. A reserved key is left out, and any other is taken from the action that had it by default.
 * `complain` hears of each of those, unless that default was meant to yield, with the action that the user set.
 */
export function settleConflicts(
  defaults: readonly Entry[],
  chosen: Chosen,
  complain: (problem: string, action: string) => void,
): Entry[] {
  const entries = defaults.map((entry) => ({ ...entry, keys: chosen.get(nameOf(entry)) ?? entry.keys }));
  for (const [index, entry] of entries.entries()) {
    const name = nameOf(entry);
    for (const key of chosen.has(name) ? entry.keys : []) {
      if (isReserved(entry, key) && !defaults[index]?.keys.includes(key)) {
        complain(`Keymap: ${name} cannot use "${key}", which is reserved.`, name);
        entry.keys = entry.keys.filter((each) => each !== key);
        continue;
      }
      for (const rival of entries.filter((other) => other.keys.includes(key) && clash(entry, other, key))) {
        const yields = !chosen.has(nameOf(rival)) && rival.yielding.includes(key);
        if (!yields)
          complain(`Keymap: ${name} and ${nameOf(rival)} both use "${key}". Give one of them another key.`, name);
        rival.keys = rival.keys.filter((each) => each !== key);
      }
    }
  }
  return entries;
}

/** The keys written for each action, under its main name. */
function settingsIn(table: unknown): [name: string, specs: unknown[]][] {
  const written = new Map<string, unknown[]>(
    fieldsOf(table).flatMap(([context, actions]) =>
      fieldsOf(actions).map(([action, value]) => [`${context}.${action}`, [value].flat()] as const),
    ),
  );
  return [...written].flatMap(([name, specs]): [string, unknown[]][] => {
    const main = FALLBACKS.get(name) ?? name;
    return main !== name && written.has(main) ? [] : [[main, specs]];
  });
}

function fieldsOf(table: unknown): [string, unknown][] {
  return typeof table === 'object' ? Object.entries(table ?? {}).filter(([, value]) => value !== null) : [];
}

function clash(one: Entry, other: Entry, key: string): boolean {
  const names = [nameOf(one), nameOf(other)].sort();
  if (names[0] === names[1] || ALLOWED_OVERLAPS.includes(`${names.join(' ')} ${key}`)) return false;
  if (one.context === other.context) return true;
  return HEARD_TOGETHER.some((contexts) => contexts.includes(one.context) && contexts.includes(other.context));
}

function isReserved(entry: Entry, key: string): boolean {
  return MAIN.includes(entry.context)
    ? RESERVED_IN_MAIN.includes(key)
    : entry.context === 'pager' && RESERVED_IN_PAGER.includes(key);
}

function nameOf({ context, action }: Entry): string {
  return `${context}.${action}`;
}
