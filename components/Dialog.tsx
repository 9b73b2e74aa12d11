import type { ReactNode } from 'react';
import type { Frame, Overlay } from '../src/ui/frame.js';
import { DRAFT_ROWS } from '../src/ui/overlays.js';
import { DraftPreview } from './Composer.js';
import { Gap } from './Gap.js';
import { Rows } from './Rows.js';

/** An approval, a question or a picker, over the draft if one was being written. It gives way to nothing. */
export function Dialog({ frame, overlay }: { readonly frame: Frame; readonly overlay: Overlay }): ReactNode {
  const { pane, shown, view } = frame;
  return (
    <>
      <Gap />
      <Rows lines={overlay.rows} width={view.width} />
      {overlay.keysGoTo && pane?.kind === 'composer' && (
        <DraftPreview
          draft={shown.draft}
          context={pane.context}
          view={view}
          maxRows={DRAFT_ROWS}
          hasCaret={overlay.keysGoTo === 'draft'}
        />
      )}
    </>
  );
}
