import { type ReactNode, useMemo } from 'react';
import type { Cell as CellData } from '../src/run/cells.js';
import { spacedCellLines } from '../src/view/cell.js';
import type { ViewContext } from '../src/view/context.js';
import { Rows } from './Rows.js';

export interface CellProps {
  readonly cell: CellData;
  readonly view: ViewContext;
}

/** One cell, after the blank row that parts it from the one before. */
export function Cell({ cell, view }: CellProps): ReactNode {
  const lines = useMemo(() => spacedCellLines(cell, view), [cell, view]);
  return <Rows lines={lines} width={view.width} />;
}
