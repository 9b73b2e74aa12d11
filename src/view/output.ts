import type { Output } from '../run/cells.js';
import { countNewlines, outputText } from '../run/output.js';
import { ansiLines } from '../text/ansi.js';
import { BLANK, DIM, type Line, span } from '../text/line.js';
import { lastState } from '../text/redraws.js';
import { lineWidth } from '../text/width.js';
import { wrapLine } from '../text/wrap.js';
import type { ViewContext } from './context.js';
import { BRANCH, fitRows, moreLines, withGutter } from './rows.js';

const GUTTER_WIDTH = 4;
// Characters wrapped at each end of a very long line. The rows between are counted as if each were full.
const LINE_END = 4096;
const PRINTABLE_ASCII = /^[ -~]*$/;

/** The two ends of some output, as rows, and how many more lines or rows lie between them. */
interface Excerpt {
  readonly rows: Line[];
  readonly skipped: number;
}

/**
 * Output in at most `limit` rows: its start and its end around a marker, or only its end while it is `live`.
 * Only the lines at the two ends are ever styled or wrapped.
 */
export function cutOutputLines(output: Output, limit: number, live: boolean, view: ViewContext): Line[] {
  const { rows, skipped } = excerpt(output, limit, view);
  const heights = rows.map((row) => Math.ceil((GUTTER_WIDTH + lineWidth(row)) / view.width));
  if (skipped === 0 && rowsWithin(heights, limit) === rows.length) return withGutter(rows, BRANCH);
  const marker = (count: number): Line[] => fitRows([[span(`    ${moreLines(count, view)}`, DIM)]], view.width);
  const room = Math.max(0, limit - marker(skipped + rows.length - 1).length);
  const headRoom = live ? 0 : Math.floor(room / 2);
  const head = rowsWithin(heights, headRoom);
  const tail = rowsWithin(heights.slice(head).reverse(), room - headRoom);
  return withGutter(rows.slice(0, head), BRANCH).concat(
    marker(skipped + rows.length - head - tail),
    rows.slice(rows.length - tail).map((row) => BRANCH.rest.concat(row)),
  );
}

export function wholeOutputLines(output: Output, view: ViewContext): Line[] {
  const rows = ansiLines(outputText(output), DIM).flatMap((line) => wrapOutput(line, view));
  return withGutter(rows, BRANCH);
}

function excerpt(output: Output, limit: number, view: ViewContext): Excerpt {
  const whole = lastState(outputText(output));
  if (whole === '') return { rows: [], skipped: 0 };
  const text = whole.endsWith('\n') ? whole.slice(0, -1) : whole;
  const between = countNewlines(text) + 1 - 2 * limit;
  const lines = between > 0 ? [...text.split('\n', limit), ...lastLines(text, limit)] : text.split('\n');
  // The note that stands for output that was not kept brings two newlines of its own.
  let skipped = Math.max(0, between) + Math.max(0, output.omittedLines - 2);
  // Codex's count also takes in the rows by which a marker would overflow here.
  if (between > 0 && limit > 0) skipped += wrapOutput([span(moreLines(skipped, view))], view).length - 1;
  const room = Math.max(1, view.width - GUTTER_WIDTH);
  const rows: Line[] = [];
  for (const line of lines) {
    // Most lines are short and plain, and this runs for every command of a long file.
    if (line.length <= room && PRINTABLE_ASCII.test(line)) {
      rows.push([span(line.trimEnd(), DIM)]);
      continue;
    }
    const { kept, droppedRows } = clipLine(line, Math.max(LINE_END, limit * room), room);
    skipped += droppedRows;
    for (const row of wrapOutput(ansiLines(kept, DIM)[0] ?? BLANK, view)) rows.push(row);
  }
  return { rows, skipped };
}

function lastLines(text: string, count: number): string[] {
  let at = text.length;
  for (let found = 0; found < count; found++) at = text.lastIndexOf('\n', at - 1);
  return count === 0 ? [] : text.slice(at + 1).split('\n');
}

function clipLine(line: string, keep: number, room: number): { kept: string; droppedRows: number } {
  const droppedRows = Math.floor((line.length - 2 * keep) / room);
  if (droppedRows <= 0) return { kept: line, droppedRows: 0 };
  const end = line.slice(keep + droppedRows * room);
  return { kept: line.slice(0, keep) + end, droppedRows };
}

function wrapOutput(line: Line, view: ViewContext): Line[] {
  return wrapLine(line, view.width - GUTTER_WIDTH, { hyphens: false });
}

/** How many of the first rows fit in `room`. Only an unbroken URL is more than one row high. */
function rowsWithin(heights: readonly number[], room: number): number {
  let used = 0;
  const over = heights.findIndex((height) => {
    used += height;
    return used > room;
  });
  return over === -1 ? heights.length : over;
}
