// A longer word is split like any other, so that no row is unbounded.
const LONGEST_URL = 4096;
const HINT = /:\/\/|www\.|[a-z\d][/?#]/i;
const HOST = '(?:localhost|\\d{1,3}(?:\\.\\d{1,3}){3}|(?:[a-z\\d][a-z\\d-]*\\.)+[a-z]{2,63})(?::\\d{1,5})?';
const URL_LIKE = new RegExp(`^[(\\[{<,.;:!'"]*(?:[a-z][a-z\\d+.-]*://.|www\\.[a-z\\d-]+\\.|${HOST}[/?#])`, 'i');

/** Whether a word is an address that a terminal could open. A file's path is not. */
export function isUrl(word: string): boolean {
  return word.length < LONGEST_URL && URL_LIKE.test(word);
}

export function hasUrl(text: string): boolean {
  return HINT.test(text) && text.split(' ').some(isUrl);
}

/** The word at `from`, if it is a URL. */
export function urlAt(text: string, from: number): string | undefined {
  const [word = ''] = text.slice(from, from + LONGEST_URL).split(' ', 1);
  return isUrl(word) ? word : undefined;
}
