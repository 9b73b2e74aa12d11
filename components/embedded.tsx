import { Box, useWindowSize } from 'ink';
import { type ReactNode, useEffect, useMemo, useReducer } from 'react';
import { type DisplayOptions, viewOf } from '../src/library/render.js';
import type { Cell as CellData } from '../src/run/cells.js';
import type { Run } from '../src/run/run.js';
import { colorDepth } from '../src/terminal/color-depth.js';
import type { ViewContext } from '../src/view/context.js';
import { ActiveCells as OwnActiveCells } from './ActiveCells.js';
import { Cell as OwnCell } from './Cell.js';
import { StatusRow as OwnStatusRow } from './StatusRow.js';

// Our own screens hand each component a whole view and the time. For a host, these work both out.

export interface CellProps extends DisplayOptions {
  readonly cell: CellData;
}

export interface ActiveCellsProps extends DisplayOptions {
  readonly run: Run;
}

export interface StatusRowProps extends Pick<DisplayOptions, 'width'> {
  readonly run: Run;
  /** Epoch milliseconds, for a run on another clock. By default the row keeps time by itself. */
  readonly now?: number;
  /** The key to name in the hint, such as `esc`. The host handles it. Without one there is no hint. */
  readonly interruptKey?: string;
}

/** One cell, after a blank row. */
export function Cell({ cell, ...options }: CellProps): ReactNode {
  return <OwnCell cell={cell} view={useView(options)} />;
}

/** The cells of a run that can still change. */
export function ActiveCells({ run, cwd = run.session.cwd, ...options }: ActiveCellsProps): ReactNode {
  return <OwnActiveCells run={run} view={useView({ ...options, cwd })} />;
}

/** `Working (12s)` and its details during a turn. */
export function StatusRow({ run, now, interruptKey, width }: StatusRowProps): ReactNode {
  useEverySecond(now === undefined && run.turn?.startedAt !== undefined);
  return (
    <Box flexDirection="column">
      <OwnStatusRow run={run} view={useView({ width })} now={now ?? Date.now()} interruptKey={interruptKey} />
    </Box>
  );
}

function useView({ width, detail, outputLines, cwd }: DisplayOptions): ViewContext {
  const { columns } = useWindowSize();
  const fitted = width ?? columns;
  return useMemo(
    () => viewOf({ width: fitted, detail, outputLines, cwd }, colorDepth(process.stdout, process.env)),
    [fitted, detail, outputLines, cwd],
  );
}

function useEverySecond(isTicking: boolean): void {
  const [, tick] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const timer = isTicking ? setInterval(tick, 1000).unref() : undefined;
    return () => clearInterval(timer);
  }, [isTicking]);
}
