import { Box } from 'ink';
import { type ReactNode, useLayoutEffect, useMemo, useSyncExternalStore } from 'react';
import { Canvas } from '../src/terminal/canvas.js';
import type { Ui } from '../src/ui/ui.js';
import { Conversation } from './Conversation.js';
import { CanvasContext } from './Rows.js';

/** Gives the store's frames to the components, and paints the rows that Ink has laid out. */
export function App({ ui }: { readonly ui: Ui }): ReactNode {
  const frame = useSyncExternalStore(ui.subscribe, () => ui.frame);
  const canvas = useMemo(() => new Canvas(ui.terminal), [ui]);
  // A page covers everything, and the store has painted it.
  const isCovered = frame.overlay?.kind === 'page';
  useLayoutEffect(() => {
    if (!isCovered) canvas.paint(frame.shown.id !== frame.main.id);
  });

  // Out of the flow, the box has its full layout and leaves Ink's own output empty.
  return (
    <CanvasContext value={canvas}>
      <Box position="absolute" flexDirection="column" width={frame.view.width} maxHeight={frame.height}>
        {!isCovered && <Conversation frame={frame} />}
      </Box>
    </CanvasContext>
  );
}
