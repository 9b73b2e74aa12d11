// Where a row may end: the part of Unicode's line breaking algorithm (UAX 14) that Codex's wrapping shows.

const ADDRESS = String.raw`[(<{["']*(?:[a-z][a-z\d+.-]*://\S|www\.\w|(?:localhost|(?:[a-z\d-]+\.)+[a-z]{2,63}|\d{1,3}(?:\.\d{1,3}){3})(?::\d+)?[/?#])`;
const URL_START = new RegExp(`^${ADDRESS}`, 'i');
/** A longer word is no address that anyone would follow, and is split like any other. */
export const LONGEST_URL = 4096;

const CLOSING = ')]}!?,.:;/、。，．）」』】〕〉》！？';
const OPENING = '([{（「『【〔〈《';
const QUOTES = `"'‘’“”«»`;
const JOINERS = '\xa0\u200d\u202f\u2060';
const NEVER_FIRST = `${QUOTES}${JOINERS}-|–…：；・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ`;
const SIGNS = '$+\\%';
const IDEOGRAPH = /[\u2e80-\u9fff\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\ud83c-\ud83e\udc00-\udfff—]/;
const LETTER_OR_DIGIT = /[a-z\d\xc0-\u1fff]/i;

export function isUrl(word: string): boolean {
  return word.length < LONGEST_URL && URL_START.test(word);
}

export function hasUrl(text: string): boolean {
  return /[/?#]|www\./i.test(text) && text.split(' ').some(isUrl);
}

/** Whether a row may start at `at`, where a grapheme other than a space starts. */
export function breaksBefore(text: string, at: number, hyphens: boolean): boolean {
  const next = text.charAt(at);
  // Not even after a space, so ` ./run` stays with the word before it.
  if (CLOSING.includes(next)) return false;
  let end = at;
  while (text[end - 1] === ' ') end--;
  const last = text[end - 1];
  if (last === undefined) return true;
  if (OPENING.includes(last) || (QUOTES.includes(last) && OPENING.includes(next))) return false;
  if (end < at) return true;
  if (last === '-') return hyphens && LETTER_OR_DIGIT.test(next) && LETTER_OR_DIGIT.test(text.charAt(at - 2));
  return !NEVER_FIRST.includes(next) && !QUOTES.includes(last) && !JOINERS.includes(last) && parts(last, next);
}

/** Whether two characters with no space between them may go on different rows. */
function parts(last: string, next: string): boolean {
  if ('!?|–'.includes(last)) return true;
  if (last === '/') return next < '0' || next > '9';
  if (last === '}') return !SIGNS.includes(next);
  if (IDEOGRAPH.test(last) || IDEOGRAPH.test(next))
    return !SIGNS.includes(last) && next !== '%' && last + next !== '——';
  if (')]'.includes(last)) return OPENING.includes(next);
  if (',.:;'.includes(last)) return OPENING.includes(next) || SIGNS.includes(next);
  return SIGNS.includes(last) && SIGNS.includes(next);
}
