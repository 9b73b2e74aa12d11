import type { Cell } from '../run/cells.js';
import type { Line } from '../text/line.js';
import type { ViewContext } from '../view/context.js';
import { type Section, sectionsOf } from './sections.js';

export interface Content {
  /** Append-only. */
  readonly history: readonly Cell[];
  readonly active: readonly Cell[];
}

/** A row of the transcript. Nothing counts the rows above it, which is why length costs nothing. */
export interface Place {
  readonly cell: number;
  readonly section: number;
  readonly row: number;
}

export interface Row {
  readonly place: Place;
  readonly line: Line;
  readonly section: Section;
}

export type Direction = 1 | -1;

export const START: Place = { cell: 0, section: 0, row: 0 };

export function comparePlaces(a: Place, b: Place): number {
  return a.cell - b.cell || a.section - b.section || a.row - b.row;
}

/** The whole transcript at one width, drawn only where it is looked at. */
export class Sheet {
  readonly cellCount: number;
  readonly view: ViewContext;
  readonly #content: Content;

  constructor(content: Content, view: ViewContext) {
    this.cellCount = content.history.length + content.active.length;
    this.view = view;
    this.#content = content;
  }

  cellAt(index: number): Cell | undefined {
    const { history, active } = this.#content;
    return index < history.length ? history[index] : active[index - history.length];
  }

  sectionsAt(index: number): readonly Section[] {
    const cell = this.cellAt(index);
    return cell ? sectionsOf(cell) : [];
  }

  linesAt({ cell, section }: Place): readonly Line[] {
    return this.sectionsAt(cell)[section]?.lines(this.view) ?? [];
  }

  /** The rows from `from` on, or those before it going up. */
  *rowsFrom(from: Place, direction: Direction): Generator<Row> {
    const first = direction === 1 ? from.cell : Math.min(from.cell, this.cellCount - 1);
    for (let cell = first; cell >= 0 && cell < this.cellCount; cell += direction) {
      const sections = this.sectionsAt(cell);
      const edge = direction === 1 ? 0 : sections.length - 1;
      for (let at = cell === from.cell ? Math.min(from.section, sections.length) : edge; at >= 0; at += direction) {
        const section = sections[at];
        if (!section && direction === 1) break;
        if (section) yield* this.#sectionRows(section, { cell, section: at, row: 0 }, from, direction);
      }
    }
  }

  take(from: Place, direction: Direction, count: number): Row[] {
    const rows: Row[] = [];
    if (count > 0) for (const row of this.rowsFrom(from, direction)) if (rows.push(row) === count) break;
    return rows;
  }

  /** The place `by` rows away, or the furthest that there is. */
  move(from: Place, by: number): Place {
    return (by < 0 ? this.take(from, -1, -by) : this.take(from, 1, by + 1)).at(-1)?.place ?? from;
  }

  /** The top of the last screen. */
  bottom(height: number): Place {
    return this.take({ ...START, cell: this.cellCount }, -1, height).at(-1)?.place ?? START;
  }

  /** The sections of the cells that pass `filter`, once round from `from` and back to its cell. */
  *circle(from: Place, direction: Direction, filter: (cell: Cell) => boolean): Generator<Visit> {
    for (let step = 0; step <= this.cellCount; step++) {
      const unwrapped = from.cell + step * direction;
      const cell = (unwrapped + this.cellCount) % this.cellCount;
      const source = this.cellAt(cell);
      if (!source || !filter(source)) continue;
      const visits = sectionsOf(source).map(
        (section, at): Visit => ({ section, place: { cell, section: at, row: 0 }, wrapped: cell !== unwrapped }),
      );
      for (const visit of direction === 1 ? visits : visits.reverse()) {
        if (step > 0 || (visit.place.section - from.section) * direction >= 0) yield visit;
      }
    }
  }

  *#sectionRows(section: Section, start: Place, from: Place, direction: Direction): Generator<Row> {
    const lines = section.lines(this.view);
    const offset = start.cell === from.cell && start.section === from.section ? from.row : undefined;
    let row = direction === 1 ? (offset ?? 0) : Math.min(offset ?? lines.length, lines.length) - 1;
    for (let line = lines[row]; line; line = lines[row]) {
      // No gap is needed above the first cell.
      if (start.cell + start.section + row + line.length > 0) yield { place: { ...start, row }, line, section };
      row += direction;
    }
  }
}

export interface Visit {
  readonly section: Section;
  readonly place: Place;
  /** The way here led past an end of the transcript. */
  readonly wrapped: boolean;
}
