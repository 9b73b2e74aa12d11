import { Box } from 'ink';
import { type ReactNode, useLayoutEffect, useMemo, useSyncExternalStore } from 'react';
import type { App as Store } from '../src/app/app.js';
import type { Frame } from '../src/app/state.js';
import { Canvas } from '../src/terminal/canvas.js';
import { ActiveCells } from './ActiveCells.js';
import { Dialog } from './Dialog.js';
import { CanvasContext } from './Rows.js';
import { Transcript } from './Transcript.js';

export interface AppProps {
  readonly store: Store;
  /** What goes under the active cells while no dialog is open. */
  readonly pane: (frame: Frame) => ReactNode;
}

/** Everything below history: the active cells over a pane or a dialog, or else the transcript. */
export function App({ store, pane }: AppProps): ReactNode {
  const frame = useSyncExternalStore(store.subscribe, () => store.frame);
  const canvas = useMemo(() => new Canvas(store.terminal), [store]);
  const { run, view, height, now, messageTail, pager, dialogs } = frame;
  useLayoutEffect(() => canvas.paint(pager !== undefined));
  // Out of the flow, the box has its full layout and leaves Ink's own output empty.
  return (
    <CanvasContext value={canvas}>
      <Box position="absolute" flexDirection="column" width={view.width} maxHeight={height}>
        {pager ? (
          <Transcript state={frame} pager={pager.pager} />
        ) : (
          <>
            <ActiveCells run={run} view={view} now={now} messageTail={messageTail} />
            {dialogs[0] ? <Dialog state={frame} open={dialogs[0]} /> : pane(frame)}
          </>
        )}
      </Box>
    </CanvasContext>
  );
}
