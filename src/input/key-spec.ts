const MODIFIER = /^(ctrl|control|alt|option|shift)-(?=.)/;
const KEY =
  /^(?:[!-~\xa1-\ud7ff]|f(?:[1-9]|1\d|2[0-4])|enter|tab|backspace|esc|delete|insert|up|down|left|right|home|end|page-up|page-down|space|minus)$/;

const ALIASES = new Map(
  Object.entries({
    control: 'ctrl',
    option: 'alt',
    escape: 'esc',
    return: 'enter',
    spacebar: 'space',
    pgup: 'page-up',
    pageup: 'page-up',
    pgdn: 'page-down',
    pagedown: 'page-down',
    del: 'delete',
    '-': 'minus',
  }),
);

const HINTS = new Map(
  Object.entries({
    up: '↑',
    down: '↓',
    left: '←',
    right: '→',
    'page-up': 'pgup',
    'page-down': 'pgdn',
    minus: '-',
    alt: process.platform === 'darwin' ? '⌥' : 'alt',
  }),
);

/** A key as a person wrote it in the settings, spelled as `Input` spells it. Undefined if it is not a key. */
export function normalizeKey(spec: string): string | undefined {
  const { modifiers, name } = splitKey(spec.trim().toLowerCase());
  if (!KEY.test(name) || new Set(modifiers).size < modifiers.length) return undefined;
  // A terminal reports `?` and not the Shift that it took.
  const isSymbol = /^[^a-z\d]$/.test(name);
  const order = isSymbol ? ['ctrl', 'alt'] : ['ctrl', 'alt', 'shift'];
  return [...order.filter((modifier) => modifiers.includes(modifier)), name].join('-');
}

/** A key as Codex's hints spell it: `ctrl + t`, `alt + ↑`. */
export function spellKey(key: string): string {
  const { modifiers, name } = splitKey(key);
  return [...modifiers, name].map((part) => HINTS.get(part) ?? part).join(' + ');
}

function splitKey(key: string): { modifiers: string[]; name: string } {
  const modifiers: string[] = [];
  let rest = key;
  for (let match = MODIFIER.exec(rest); match?.[1]; match = MODIFIER.exec(rest)) {
    modifiers.push(ALIASES.get(match[1]) ?? match[1]);
    rest = rest.slice(match[0].length);
  }
  return { modifiers, name: ALIASES.get(rest) ?? rest };
}
