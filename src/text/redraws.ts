import { ESCAPE_SEQUENCE } from './sanitize.js';

// Erasing to the right changes nothing unless the cursor has gone back, and `grep --color` does it after every match.
const REDRAW = /\x08|\r(?!\n)|\x1b\[(?:\d*[ADFG]|[12]K)/;
const PIECE = new RegExp(`${ESCAPE_SEQUENCE.source}|[\\x08\\r\\n]|[^\\x08\\r\\n\\x1b]+`, 'g');
const MOVE_OR_ERASE = /^\x1b\[(\d*)([A-GJK])$/;
// No terminal lets a program go further up or right than its screen reaches.
const SCREEN_ROWS = 200;
const SCREEN_COLUMNS = 500;
/** A few bytes must not become a whole row of blanks. */
const WIDEST_GAP = 16;

/** What a terminal would be left showing of output that goes back over itself, as progress bars do. Colours stay in. */
export function lastState(output: string): string {
  // Looking for one character is several times quicker than the pattern.
  const hasControl = output.includes('\r') || output.includes('\x1b') || output.includes('\b');
  if (!hasControl || !REDRAW.test(output)) return output;
  const page = new Page();
  for (const [piece] of output.matchAll(PIECE)) page.take(piece);
  return page.text();
}

/** As much of a terminal as that takes. Each cell is one character, after the colour codes that led up to it. */
class Page {
  private readonly scrolledOff: string[] = [];
  private readonly rows: string[][] = [[]];
  private row = 0;
  private column = 0;
  private codes = '';
  /** Text after a return replaces the whole row: what a shorter message leaves of a longer one is only noise. */
  private returned = false;

  take(piece: string): void {
    if (piece === '\n') this.lineFeed();
    else if (piece === '\r') this.move('G', 1);
    else if (piece === '\b') this.move('D', 1);
    else if (piece[0] !== '\x1b') this.write(piece);
    else if (piece.endsWith('m')) this.codes += piece;
    else {
      const [, count, final] = MOVE_OR_ERASE.exec(piece) ?? [];
      if (final === 'J' || final === 'K') this.erase(final, Number(count));
      else if (final) this.move(final, Number(count) || 1);
    }
  }

  text(): string {
    const rows = this.scrolledOff.concat(this.rows.map((cells) => cells.join('')));
    while (rows.length > this.scrolledOff.length + this.row + 1 && rows.at(-1) === '') rows.pop();
    return rows.join('\n');
  }

  private get cells(): string[] {
    return this.rows[this.row] ?? [];
  }

  private write(text: string): void {
    const { cells } = this;
    if (this.returned) cells.length = 0;
    this.returned = false;
    this.column = Math.min(this.column, cells.length + WIDEST_GAP);
    while (cells.length < this.column) cells.push(' ');
    for (const character of text) {
      cells[this.column++] = this.codes + character;
      this.codes = '';
    }
  }

  private lineFeed(): void {
    if (this.codes) this.cells.push(this.codes);
    this.codes = '';
    this.column = 0;
    this.returned = false;
    if (++this.row < this.rows.length) return;
    this.rows.push([]);
    if (this.row < SCREEN_ROWS) return;
    this.scrolledOff.push(this.rows.shift()?.join('') ?? '');
    this.row--;
  }

  private move(final: string, count: number): void {
    if (final === 'A' || final === 'F') this.row = Math.max(0, this.row - count);
    if (final === 'B' || final === 'E') this.row = Math.min(this.rows.length - 1, this.row + count);
    if (final === 'E' || final === 'F') this.column = 0;
    if (final === 'C') this.column = Math.max(this.column, Math.min(this.column + count, SCREEN_COLUMNS));
    if (final === 'D') this.column = Math.max(0, this.column - count);
    if (final === 'G') this.column = Math.min(count - 1, SCREEN_COLUMNS);
    this.column = 'AB'.includes(final) ? Math.min(this.column, SCREEN_COLUMNS) : this.column;
    this.returned = this.column === 0 && final !== 'D';
  }

  /** A program that clears the whole screen keeps its earlier output, which may be all that tells what it did. */
  private erase(final: 'J' | 'K', mode: number): void {
    const { cells } = this;
    if (mode === 0) cells.length = Math.min(cells.length, this.column);
    if (mode === 0 && final === 'J') this.rows.length = this.row + 1;
    if (mode === 0 || final === 'J') return;
    if (mode === 1 && this.column < cells.length - 1) cells.fill(' ', 0, Math.min(this.column + 1, SCREEN_COLUMNS));
    else {
      cells.length = 0;
      this.column = 0;
    }
  }
}
