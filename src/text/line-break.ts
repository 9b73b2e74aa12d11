import { remembering } from './remember.js';

// The line-breaking classes of Unicode (UAX #14) that decide where Codex wraps. Any other character is a letter.
const MEMBERS = {
  open: '([{¡¿〈《「『【〔〖（［｛｢',
  close: '}、。〉》」』】〕〗），．］｝｣',
  closeParen: ')]',
  exclaim: '!?！？',
  infix: ',.:;',
  slash: '/',
  quote: '"\'«»‘’“”‹›',
  hyphen: '-\xad',
  breakAfter: '|‐‒–\u2002\u2003\u2009\u200b\u3000',
  nonStarter: '々〜ゝゞ・ーヽヾ：；ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ',
  ellipsis: '…‥',
  dash: '—',
  glue: '\xa0\u2007\u2011\u202f\u2060',
  prefix: '$+\\£¥±€№−',
  postfix: '%¢°‰′″℃％',
  digit: '0123456789',
  letter: '',
  ideograph: '☀☁☂☃☎☔☕☝☹☺⌚⌛⏰⏳⚽✂✈✉✊✋✌❤',
};
type BreakClass = keyof typeof MEMBERS;

const NEVER_FIRST: readonly BreakClass[] = ['close', 'closeParen', 'exclaim', 'infix', 'slash'];
const CLINGS: readonly BreakClass[] = ['quote', 'hyphen', 'breakAfter', 'nonStarter', 'ellipsis', 'glue'];
const WORD: readonly BreakClass[] = ['letter', 'digit', 'prefix', 'postfix', 'open'];
/** What each class keeps beside it, when no space parts them. */
const KEEPS: Partial<Record<BreakClass, readonly BreakClass[]>> = {
  letter: WORD,
  digit: WORD,
  prefix: ['letter', 'digit', 'open', 'ideograph'],
  postfix: ['letter', 'digit', 'open'],
  close: ['prefix', 'postfix'],
  closeParen: ['letter', 'digit', 'prefix', 'postfix'],
  infix: ['letter', 'digit'],
  slash: ['digit'],
  ideograph: ['postfix'],
};
/** And what it keeps even across spaces. */
const KEEPS_ACROSS: Partial<Record<BreakClass, readonly BreakClass[]>> = {
  quote: ['open'],
  close: ['nonStarter'],
  closeParen: ['nonStarter'],
  dash: ['dash'],
};
const IDEOGRAPHIC = /[\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff9f\ud83c-\ud83e\ud840-\ud8bf]/;

const classOf = remembering(findClass);

/** Whether a row may end between two graphemes, which spaces may part. */
export function breaksBetween(left: string, right: string, spaced: boolean): boolean {
  const before = classOf(left.charAt(0));
  const after = classOf(right.charAt(0));
  if (NEVER_FIRST.includes(after) || before === 'open') return false;
  if (KEEPS_ACROSS[before]?.includes(after)) return false;
  if (spaced) return true;
  if (before === 'quote' || before === 'glue' || before === 'hyphen') return false;
  return !CLINGS.includes(after) && !KEEPS[before]?.includes(after);
}

/** Whether a grapheme is a letter or a digit, between two of which a hyphen ends a row. */
export function isAlphanumeric(grapheme: string): boolean {
  return /^[a-z\d\xc0-\u1fff\u3040-\ud7a3]/i.test(grapheme);
}

function findClass(char: string): BreakClass {
  const listed = (Object.keys(MEMBERS) as BreakClass[]).find((name) => MEMBERS[name].includes(char));
  return listed ?? (IDEOGRAPHIC.test(char) ? 'ideograph' : 'letter');
}
