import { memo, type ReactNode } from 'react';
import type { Run } from '../src/run/run.js';
import type { ViewContext } from '../src/view/context.js';
import { statusLines } from '../src/view/status.js';
import { Gap } from './Gap.js';
import { Rows } from './Rows.js';

export interface StatusRowProps {
  readonly run: Run;
  readonly view: ViewContext;
  readonly now?: number;
  /** Left out where there is no way to interrupt. */
  readonly interruptKey?: string;
  /** Whether `/ps` and `/stop` exist here. */
  readonly terminalHints?: boolean;
}

/** `• Working (0s • esc to interrupt)`, with its details. It follows the turn, and no cell. */
export const StatusRow = memo(function StatusRow({
  run,
  view,
  now,
  interruptKey,
  terminalHints = false,
}: StatusRowProps): ReactNode {
  const lines = statusLines(run, view, { now, interruptKey, terminalHints });
  if (lines.length === 0) return null;
  return (
    <>
      <Gap />
      <Rows lines={lines} width={view.width} yields="last" keep="first" />
    </>
  );
});
