import type { Line, Span } from './line.js';

/** Cuts pieces from a line by offsets into its text. Each piece must start at or after the end of the last. */
export function lineSlicer(line: Line): (from: number, to: number) => Span[] {
  let index = 0;
  let offset = 0;
  return (from, to) => {
    const piece: Span[] = [];
    for (let part = line[index]; part && offset <= to; part = line[++index]) {
      const end = offset + part.text.length;
      if (offset >= from && end <= to) piece.push(part);
      else if (end > from && offset < to) {
        piece.push({ text: part.text.slice(Math.max(0, from - offset), to - offset), style: part.style });
      }
      if (end > to) break;
      offset = end;
    }
    return piece;
  };
}
