import { type ReactNode, useMemo } from 'react';
import { composerRows } from '../src/input/composer/rows.js';
import type { ComposerContext, Composer as Draft } from '../src/input/composer/state.js';
import type { ViewContext } from '../src/view/context.js';
import { Rows } from './Rows.js';

interface DraftProps {
  readonly draft: Draft;
  readonly context: ComposerContext;
  readonly view: ViewContext;
  readonly maxRows: number;
}

interface ComposerProps extends DraftProps {
  readonly isTurnRunning: boolean;
  /** A popup takes its place. */
  readonly footer: ReactNode;
}

/** The draft, over its popup or the footer. */
export function Composer({ draft, context, view, maxRows, isTurnRunning, footer }: ComposerProps): ReactNode {
  const { box, below } = useMemo(
    () => composerRows(draft, context, view, { maxRows, running: isTurnRunning }),
    [draft, context.skills, context.keymap, view, maxRows, isTurnRunning],
  );
  return (
    <>
      <Rows lines={box} width={view.width} />
      {below ? <Rows lines={below} width={view.width} /> : footer}
    </>
  );
}

/** The draft alone, under a dialog. */
export function DraftPreview({
  draft,
  context,
  view,
  maxRows,
  hasCaret,
}: DraftProps & { readonly hasCaret: boolean }): ReactNode {
  const { box } = composerRows({ ...draft, popup: undefined }, context, view, { maxRows, running: true });
  const lines = hasCaret ? box : box.map((row) => row.filter(({ mark }) => mark !== 'caret'));
  return <Rows lines={lines} width={view.width} yields="last" />;
}
