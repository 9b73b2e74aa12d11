import { memo, type ReactNode, useMemo } from 'react';
import type { Run } from '../src/run/run.js';
import { shownCells } from '../src/run/shown.js';
import type { MessageTail } from '../src/ui/frame.js';
import { activeLines } from '../src/view/cell.js';
import type { ViewContext } from '../src/view/context.js';
import { Rows } from './Rows.js';

export interface ActiveCellsProps {
  readonly run: Run;
  readonly view: ViewContext;
  readonly now?: number;
  /** Stands in for a streaming message whose first rows are in scrollback already. */
  readonly messageTail?: MessageTail;
}

/** The cells that can still change. On a screen too short for them, their last rows show. */
export const ActiveCells = memo(function ActiveCells({ run, view, now, messageTail }: ActiveCellsProps): ReactNode {
  const cells = shownCells(run, now).filter(({ id }) => id !== messageTail?.id);
  const tail = messageTail?.rows;
  const lines = useMemo(
    () => (tail ?? []).concat(activeLines(cells, view)),
    [tail, run.active, run.turn?.awaitingApproval, run.turn?.reviews, cells.length, view],
  );
  return <Rows lines={lines} width={view.width} yields="first" />;
});
