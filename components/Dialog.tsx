import type { ReactNode } from 'react';
import { dialogContext } from '../src/app/overlays.js';
import type { AppState, OpenDialog } from '../src/app/state.js';
import { Gap } from './Gap.js';
import { Rows } from './Rows.js';

/** An approval, a question or a picker. None of it gives way to anything else on the screen. */
export function Dialog({ state, open }: { readonly state: AppState; readonly open: OpenDialog }): ReactNode {
  return (
    <>
      <Gap />
      <Rows lines={open.dialog.rows(dialogContext(state))} width={state.view.width} />
    </>
  );
}
