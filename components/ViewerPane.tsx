import type { ReactNode } from 'react';
import type { Frame } from '../src/app/state.js';
import { viewerFacts, viewerHints } from '../src/app/viewer.js';
import { keyHint } from '../src/input/keymap.js';
import type { Source } from '../src/run-files/source.js';
import { DIM, span } from '../src/text/line.js';
import { truncateLine } from '../src/text/truncate.js';
import { Gap } from './Gap.js';
import { Rows } from './Rows.js';
import { StatusRow } from './StatusRow.js';

/** The foot of a run that is only watched. It offers an interrupt only if its source can deliver one. */
export function ViewerPane({ frame, source }: { readonly frame: Frame; readonly source: Source }): ReactNode {
  const { run, view, now, keymap } = frame;
  const interruptKey = source.interrupt && keyHint(keymap, 'chat', 'interrupt_turn');
  const footer = [viewerFacts(frame, source), viewerHints(frame, source)]
    .filter((parts) => parts.length > 0)
    .map((parts) => truncateLine([span(`  ${parts.join(' · ')}`, DIM)], view.width));
  // No file or pipe tells whether a terminal outlived its turn.
  const terminals = run.terminals.filter(({ status }) => status === 'running');
  return (
    <>
      <StatusRow run={{ ...run, terminals }} view={view} now={now} interruptKey={interruptKey} />
      <Gap />
      <Rows lines={footer} width={view.width} />
    </>
  );
}
