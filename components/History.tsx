import { Box } from 'ink';
import { type ReactNode, useLayoutEffect, useMemo } from 'react';
import type { Cell as CellData } from '../src/run/cells.js';
import { spacedCellLines } from '../src/view/cell.js';
import type { ViewContext } from '../src/view/context.js';
import { Cell } from './Cell.js';

export interface HistoryProps {
  readonly cells: readonly CellData[];
  readonly view: ViewContext;
  readonly maxRows: number;
  /** Writes the newly committed cells to the terminal's scrollback, which then holds them in our place. */
  readonly print?: () => void;
}

/** The committed cells. Ink's `<Static>` takes a hundred times as long over them as printing does. */
export function History({ cells, view, maxRows, print }: HistoryProps): ReactNode {
  useLayoutEffect(() => print?.());
  const first = useMemo(
    () => (print ? cells.length : firstInSight(cells, view, maxRows)),
    [print, cells, view, maxRows],
  );
  if (first === cells.length) return null;
  // It gives way before anything else, and what does not fit goes off the top.
  return (
    <Box flexDirection="column" justifyContent="flex-end" flexShrink={1e9} overflowY="hidden">
      {cells.slice(first).map((cell, index) => (
        <Cell key={`${first + index}:${cell.id}`} cell={cell} view={view} />
      ))}
    </Box>
  );
}

function firstInSight(cells: readonly CellData[], view: ViewContext, maxRows: number): number {
  let rows = 0;
  const outOfSight = cells.findLastIndex((cell) => {
    if (rows >= maxRows) return true;
    rows += spacedCellLines(cell, view).length;
    return false;
  });
  return outOfSight + 1;
}
