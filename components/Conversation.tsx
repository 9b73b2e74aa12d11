import type { ReactNode } from 'react';
import type { Frame } from '../src/ui/frame.js';
import { ActiveCells } from './ActiveCells.js';
import { ComposerPane } from './ComposerPane.js';
import { Dialog } from './Dialog.js';
import { History } from './History.js';
import { ViewerPane } from './ViewerPane.js';

/** A thread from top to bottom: its history, its active cells, and a pane or a dialog. */
export function Conversation({ frame }: { readonly frame: Frame }): ReactNode {
  const { main, shown, preview, view, height, now, messageTail, overlay, pane, printHistory } = frame;
  return (
    <>
      <History
        cells={shown.history}
        view={view}
        maxRows={height}
        print={shown.id === main.id ? printHistory : undefined}
      />
      {preview && <History cells={preview} view={view} maxRows={height} />}
      <ActiveCells run={shown.run} view={view} now={now} messageTail={messageTail} />
      {overlay && <Dialog frame={frame} overlay={overlay} />}
      {!overlay && pane?.kind === 'composer' && <ComposerPane frame={frame} pane={pane} />}
      {!overlay && pane?.kind === 'viewer' && <ViewerPane frame={frame} pane={pane} />}
    </>
  );
}
