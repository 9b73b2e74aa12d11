import { mapTexts } from '../text/map-texts.js';
import { ESCAPE_SEQUENCE } from '../text/sanitize.js';
import { replaceVendorTokens } from './vendor-tokens.js';

/** The mark that Codex uses in its own stream. */
const MASK = '[REDACTED_SECRET]';

/** Keys that Codex masks, and common ones that secretlint lacks or knows only at one length. */
const KEY = anyOf('g', [
  /sk-(?:[A-Za-z0-9]{20}|(?:proj|ant|svcacct|admin|or)-[\w-]{16})[\w-]*/,
  /\b(?:AKIA|ASIA)[0-9A-Z]{16}\b/,
  /\b(?:gh[pousr]_|github_pat_|[sr]k_(?:live|test)_|whsec_|AIza|ya29\.|pypi-AgE|xox[a-z]-)[\w-]{20,}/,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/,
]);

/** What comes before a secret, which stays, and the secret. */
const AFTER_LABEL = [
  /(\bBearer[ \t]+)[\w.~+/-]{16,}=*/gi,
  /(Authorization\\?["']?[ \t]*[:=][ \t]*(?:\\?["'])?(?:(?:Basic|Bearer|Token|Bot|ApiKey|Negotiate)[ \t]+|(?=[\w.~+/=-]{16})))[\w.~+/=-]{4,}/gi,
  /(\bCookie:[ \t]*)[\w.-]+=[^\r\n"']+/gi,
  /(:\/\/[^\s:@/]*:)(?!\$[{A-Z])[^\s/"']+(?=@)/g,
  /(\bcurl [^\n]{0,500}?(?<= )(?:-u ?|--user[ =])["']?[^\s:"']{1,100}:)(?!\$)[^\s"']+/g,
  /(--(?:password|token|secret|api-key|client-secret|access-token) +["']?)(?![-$<[])[^\s"']{6,}/g,
  /(hooks\.slack\.com\/services\/)[\w/]{20,}/g,
];

const SECRET_NAME = '(?:api|access|secret|private|account)[_-]?key|token|secret|pass(?:word|wd|phrase)|_pass|_pwd';
const ASSIGNMENT = new RegExp(
  String.raw`(${SECRET_NAME})((?:\\?["'])?\s*[:=]\s*)(?:(\\?["'])([^"'\r\n]{1,200}?)(?=\3)|(\\?["'])?([^\s"']+))`,
  'gi',
);
const REFERENCE = /^(?:\$[{(]|\$[A-Z_]+\b|\[REDACTED_SECRET]|\*+$)/;
const CALL = /^[A-Za-z_][\w.]*\(/;

const PRIVATE_KEY_EDGE = /(-----(?:BEGIN|END)[A-Z0-9 ]{0,30} PRIVATE KEY(?: BLOCK)?-----)/;
/** A first `+` is left, as it may be a diff's. */
const KEY_LINE = /[A-Za-z0-9/][A-Za-z0-9+/]{39,}=*/g;
const ANY_KEY_LINE = /(?<!\\)[A-Za-z0-9/][A-Za-z0-9+/]{3,}=*/g;

/** Every secret above has one of these near it. Most text has none. Apart, they run twice as fast as one pattern. */
const SIGNS = [
  /[^\w+/-][\w+/-]{20}|^[\w+/-]{20}/,
  new RegExp(String.raw`[:=](?:\/\/|(?<=(?:${SECRET_NAME}|authorization|cookie)[\\"']{0,2}\s*[:=]))`, 'i'),
  /--(?:pass|tok|sec|api|cli|acc)|curl |eyJ/,
  /bearer[ \t]|private key/i,
];

/** A quick test. If it fails, the text has no secret and no line of a private key. */
export function mayHoldSecret(text: string): boolean {
  return text.length > 6 && (text.includes('\x1b') || SIGNS.some((sign) => sign.test(text)));
}

/** Replaces what looks like a key, a token or a password. Give it whole text: a key that was cut has lost its shape. */
export function maskSecrets(text: string): string {
  if (!mayHoldSecret(text)) return text;
  // Colours can split a key, as in the output of `grep --color`. Text with a secret loses them.
  const plain = text.includes('\x1b') ? text.replace(ESCAPE_SEQUENCE, '') : text;
  let masked = maskPrivateKeys(plain).replace(KEY, MASK);
  for (const pattern of AFTER_LABEL) masked = masked.replace(pattern, `$1${MASK}`);
  masked = replaceVendorTokens(masked.replace(ASSIGNMENT, maskAssignment), MASK);
  return masked === plain ? text : masked;
}

/** A copy of plain data with every text masked. */
export function maskTexts<Value>(value: Value): Value {
  return mapTexts(value, maskSecrets);
}

function maskAssignment(whole: string, name: string, sign: string, ...parts: (string | undefined)[]): string {
  const [quote, quoted, openQuote = '', bare = ''] = parts;
  const value = quoted ?? bare;
  // `password=x` is a setting, while `password: string` and `token = next(it)` are code.
  const isShortAllowed = /pass|pwd/i.test(name) && (quoted !== undefined || (sign === '=' && !/^[=>]/.test(bare)));
  const isCode = /\s/.test(sign) && (CALL.test(bare) || (sign.includes('\n') && !/\d/.test(value)));
  if ((value.length < 8 && !isShortAllowed) || isCode || REFERENCE.test(value)) return whole;
  return name + sign + (quote ?? openQuote) + MASK;
}

/** Masks line by line, so that a diff keeps its rows. `head` and `tail` show a block with only one of its edges. */
function maskPrivateKeys(text: string): string {
  const parts = text.split(PRIVATE_KEY_EDGE);
  return parts
    .map((part, index) => {
      const opened = index % 2 === 0 && parts[index - 1]?.startsWith('-----BEGIN');
      const closed = index % 2 === 0 && parts[index + 1]?.startsWith('-----END');
      if (!(opened || closed)) return part;
      const isWhole = opened && closed && (part.search(KEY_LINE) !== -1 || /^[\w\s+/=\\]*$/.test(part));
      return part.replace(isWhole ? ANY_KEY_LINE : KEY_LINE, MASK);
    })
    .join('');
}

function anyOf(flags: string, patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), flags);
}
