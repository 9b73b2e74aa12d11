import type { Dialog } from '../dialogs/dialog.js';
import type { Keymap } from '../input/keymap.js';
import type { Cell } from '../run/cells.js';
import type { Run } from '../run/run.js';
import type { Line } from '../text/line.js';
import type { Pager } from '../transcript/pager.js';
import type { ViewContext } from '../view/context.js';

export interface OpenDialog {
  readonly dialog: Dialog<unknown>;
  readonly answer: (result: unknown) => void;
}

export interface OpenPager {
  readonly pager: Pager;
  /** What it shows in place of the conversation. */
  readonly cells?: readonly Cell[];
}

/** What every screen has, whether it talks to Codex or watches a run. */
export interface AppState {
  readonly run: Run;
  /** The same array grows, so that an hour's history costs nothing to add to. */
  readonly history: Cell[];
  readonly view: ViewContext;
  readonly height: number;
  readonly keymap: Keymap;
  /** History is printed unstyled and unwrapped. */
  readonly raw: boolean;
  /** The first is on screen, and the rest wait their turn. */
  readonly dialogs: readonly OpenDialog[];
  readonly pager?: OpenPager;
}

/** The state as the components are given it, once a frame. */
export interface Frame extends AppState {
  readonly now: number | undefined;
  /** The rows of the streaming message that are not yet in scrollback. */
  readonly messageTail?: { readonly id: string; readonly rows: readonly Line[] };
}
