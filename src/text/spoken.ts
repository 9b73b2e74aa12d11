import type { Line } from './line.js';

// A screen reader says a symbol's name, or nothing. So frames and bullets become blanks, and signs become words.

const DECORATION = /[•◦↳⋮\u2500-\u259f]/g;
/** The signs that start a row of history, after its indentation. */
const LABELS: Record<string, string> = {
  '›': 'You:',
  '■': 'Error:',
  '⚠': 'Warning:',
  '✔': 'Done:',
  '✓': 'Done:',
  '□': 'To do:',
  '✗': 'Failed:',
  '✘': 'Failed:',
};
const SIGN = new RegExp(`^( *)([${Object.keys(LABELS).join('')}])(?= |$)`);

/** A row with no animation or decoration. It keeps its width, and so the cursor keeps its place. */
export function undecorated(line: Line): Line {
  return line.map((part) => ({
    ...part,
    // Among ordinary text these characters are content, as in a draft or a command to approve.
    text:
      part.style.dim || part.text.replace(DECORATION, '').trim() === ''
        ? part.text.replace(DECORATION, ' ')
        : part.text,
    style: part.style.shimmer ? { ...part.style, shimmer: false } : part.style,
  }));
}

/** An undecorated row of history with a word for its sign. */
export function labelled(line: Line): Line {
  const at = line.findIndex(({ text }) => text.trim() !== '');
  const first = line[at];
  if (!first) return [];
  const label = (_found: string, indent: string, sign: string): string => {
    // Only we write in the first column, so nothing else can pass for the user or for an error.
    const isOurs = (at === 0 && indent === '') || !'›■⚠'.includes(sign);
    return indent + (isOurs ? LABELS[sign] : sign);
  };
  return line.with(at, { ...first, text: first.text.replace(SIGN, label) });
}
