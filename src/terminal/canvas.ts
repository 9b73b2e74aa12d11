import { BLANK, type Line } from '../text/line.js';
import type { Terminal } from './terminal.js';

/** Rows that a component wants drawn, and where Ink's layout has put them. */
export interface Placement {
  readonly rows: readonly Line[];
  /** Which rows stay when the layout gives them too little room. */
  readonly keep: 'first' | 'last';
  measure(): { readonly y: number; readonly height: number };
}

/**
 * Where the components of one app put their rows. Ink's own output pass costs milliseconds a frame, by the character,
 * so in our terminal Ink lays out empty boxes and the rows, which are wrapped already, are painted into them from here.
 */
export class Canvas {
  private readonly placements = new Set<Placement>();

  constructor(private readonly terminal: Terminal) {}

  /** Returns the function that takes the rows away again. */
  place(placement: Placement): () => void {
    this.placements.add(placement);
    return () => this.placements.delete(placement);
  }

  paint(fullScreen: boolean): void {
    if (!this.terminal.canDraw) return;
    const frame: Line[] = [];
    for (const { rows, keep, measure } of this.placements) {
      const { y, height } = measure();
      const skipped = keep === 'last' ? rows.length - height : 0;
      for (let row = 0; row < height; row++) frame[y + row] = rows[skipped + row] ?? BLANK;
    }
    const filled = Array.from(frame, (row) => row ?? BLANK);
    this.terminal.screen.draw(filled.slice(-this.terminal.size.rows), fullScreen, this.terminal.size.columns);
  }
}
