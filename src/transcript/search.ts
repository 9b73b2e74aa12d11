import type { Cell } from '../run/cells.js';
import { type Match, matchesIn, patternOf } from './matches.js';
import { comparePlaces, type Direction, type Place } from './sheet.js';
import { searchableText } from './source-text.js';
import { isInSight, type Viewport } from './viewport.js';

/** Where a match starts, and the row that it ends on. */
export interface Hit extends Place {
  readonly column: number;
  readonly lastRow: number;
}

/**
 * The match after `current` or, when that is out of sight, the first from the edge of the screen. Only what is in
 * sight, and sections whose source holds the query, are drawn to look at.
 */
export function findMatch(
  viewport: Viewport,
  query: string,
  current: Hit | undefined,
  direction: Direction,
): { hit: Hit; wrapped: boolean } | undefined {
  const { sheet, rows } = viewport;
  const pattern = patternOf(query);
  const from = current && isInSight(viewport, current) ? current : edgeOf(viewport, direction);
  const blocksInSight = new Set(rows.map(({ section }) => section));
  const cellsInSight = new Set(rows.map(({ place }) => sheet.cellAt(place.cell)));
  const holdsQuery = (cell: Cell): boolean => searchableText(cell).some((text) => text.search(pattern) !== -1);
  const candidates = sheet.circle(from, direction, (cell) => cellsInSight.has(cell) || holdsQuery(cell));
  for (const { section, place, wrapped } of candidates) {
    if (!blocksInSight.has(section) && !holdsQuery(section.excerpt)) continue;
    let nearest: Hit | undefined;
    for (const match of matchesIn(section.lines(sheet.view), pattern, sheet.view.width)) {
      const hit = hitOf(match, place);
      if (wrapped || (comparePlaces(hit, from) || hit.column - from.column) * direction > 0) nearest = hit;
      if (nearest && direction === 1) break;
    }
    if (nearest) return { hit: nearest, wrapped };
  }
  return undefined;
}

function edgeOf({ top, rows }: Viewport, direction: Direction): Place & { readonly column: number } {
  return direction === 1 ? { ...top, column: -1 } : { ...(rows.at(-1)?.place ?? top), column: Infinity };
}

function hitOf(match: Match, section: Place): Hit {
  const [{ row, from }] = match;
  return { ...section, row, column: from, lastRow: row + match.length - 1 };
}
