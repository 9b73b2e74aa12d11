import type { ReactNode } from 'react';
import { pagerContent, pagerContext } from '../src/app/overlays.js';
import type { AppState } from '../src/app/state.js';
import { type Pager, pagerRows } from '../src/transcript/pager.js';
import { Rows } from './Rows.js';

export function Transcript({ state, pager }: { readonly state: AppState; readonly pager: Pager }): ReactNode {
  return <Rows lines={pagerRows(pager, pagerContent(state), pagerContext(state))} width={state.view.width} />;
}
