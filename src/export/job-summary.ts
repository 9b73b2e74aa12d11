import type { Cell } from '../run/cells.js';
import { mapTexts } from '../text/map-texts.js';
import { formatTokens, plural } from '../view/format.js';

// GitHub drops a step's whole summary if it passes 1 MiB. These leave room for what else the step writes.
const HEAD_BYTES = 750_000;
const TAIL_BYTES = 250_000;
const LONGEST_TEXT = 20_000;

/** Keeps the start and the end of a page of Markdown, and cuts between whole paragraphs, so no fence stays open. */
export interface JobSummaryLimit {
  isTooLarge(paragraph: string): boolean;
  /** The paragraph if it can be printed now, and otherwise nothing. */
  take(paragraph: string): string;
  /** What was cut, and the last paragraphs. */
  end(): string;
}

export function createJobSummaryLimit(): JobSummaryLimit {
  const tail: string[] = [];
  const bytes = { taken: 0, tail: 0, cut: 0 };
  let cutCount = 0;
  function cut(size: number): void {
    bytes.cut += size;
    cutCount++;
  }
  return {
    isTooLarge(paragraph) {
      const size = Buffer.byteLength(paragraph);
      return size > TAIL_BYTES / 2 && bytes.taken + size > HEAD_BYTES;
    },
    take(paragraph) {
      const size = Buffer.byteLength(paragraph);
      bytes.taken += size;
      if (bytes.taken <= HEAD_BYTES) return paragraph;
      if (size > TAIL_BYTES) cut(size);
      else {
        tail.push(paragraph);
        bytes.tail += size;
      }
      while (bytes.tail > TAIL_BYTES) {
        const oldest = Buffer.byteLength(tail.shift() ?? '');
        bytes.tail -= oldest;
        cut(oldest);
      }
      return '';
    },
    end() {
      const what = `${plural(cutCount, 'block')} (${formatTokens(bytes.cut)} bytes)`;
      const note = `\n**Cut here to stay under GitHub's 1 MiB:** ${what}. \`--uncut\` prints everything.\n`;
      return (cutCount > 0 ? note : '') + tail.join('');
    },
  };
}

/** A cell that would not fit at all keeps the start of each of its texts. */
export function shortenCell(cell: Cell): Cell {
  return mapTexts(cell, (text) => {
    if (text.length <= LONGEST_TEXT) return text;
    const rest = formatTokens(text.length - LONGEST_TEXT);
    return `${text.slice(0, LONGEST_TEXT)}\n\n… ${rest} characters cut to stay under GitHub's 1 MiB`;
  });
}
