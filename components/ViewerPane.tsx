import type { ReactNode } from 'react';
import type { Frame } from '../src/app/state.js';
import { viewerHints } from '../src/app/viewer.js';
import { keyHint } from '../src/input/keymap.js';
import type { Source } from '../src/sources/source.js';
import { DIM, span } from '../src/text/line.js';
import { truncateLine } from '../src/text/truncate.js';
import { Gap } from './Gap.js';
import { Rows } from './Rows.js';
import { StatusRow } from './StatusRow.js';

/** The foot of a run that is only watched. It offers an interrupt only if its source can deliver one. */
export function ViewerPane({ frame, source }: { readonly frame: Frame; readonly source: Source }): ReactNode {
  const { run, view, now, keymap } = frame;
  const interruptKey = source.interrupt && keyHint(keymap, 'chat', 'interrupt_turn');
  const hints = truncateLine([span(`  ${viewerHints(frame, source).join(' · ')}`, DIM)], view.width);
  return (
    <>
      <StatusRow run={run} view={view} now={now} interruptKey={interruptKey} />
      <Gap />
      <Rows lines={[hints]} width={view.width} />
    </>
  );
}
