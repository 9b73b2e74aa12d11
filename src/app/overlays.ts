import type { DialogContext } from '../dialogs/dialog.js';
import { messageOf } from '../errors.js';
import type { Input } from '../input/input.js';
import type { Cell } from '../run/cells.js';
import { shownCells } from '../run/shown.js';
import { copyText } from '../system/clipboard.js';
import { openPager, updatePager, withPagerNotice } from '../transcript/pager.js';
import type { App } from './app.js';
import type { AppState, OpenPager } from './state.js';

/** Gives a key to the pager or the dialog, if one is open. */
export function handleOverlayInput(app: App, input: Input): boolean {
  const { pager, dialogs } = app.state;
  const [open, ...waiting] = dialogs;
  if (pager) handlePagerInput(app, pager, input);
  else if (open) {
    const next = open.dialog.handle(input, dialogContext(app.state));
    if ('result' in next) open.answer(next.result);
    else app.set({ dialogs: [{ ...open, dialog: next }, ...waiting] });
  }
  return pager !== undefined || open !== undefined;
}

export function showTranscript(app: App): void {
  app.set({ pager: { pager: openPager() } });
}

/** Shows something other than the conversation in the pager, from its top. */
export function showPage(app: App, title: string, cells: readonly Cell[]): void {
  app.set({ pager: { pager: openPager({ title, at: 'top' }), cells } });
}

export function tellPager(app: App, text: string): void {
  const open = app.state.pager;
  if (open) app.set({ pager: { ...open, pager: withPagerNotice(open.pager, text) } });
}

/** Resolves with what to tell the user, and whether it worked. */
export async function copy(app: App, what: string, text: string): Promise<{ ok: boolean; message: string }> {
  try {
    await copyText(text, { env: process.env, writeToTerminal: (bytes) => app.terminal.write(bytes) });
    return { ok: true, message: `Copied ${what} to clipboard` };
  } catch (error) {
    return { ok: false, message: `Copy failed: ${messageOf(error)}` };
  }
}

export function pagerContent(state: AppState): { history: readonly Cell[]; active: readonly Cell[] } {
  const cells = state.pager?.cells;
  return cells ? { history: cells, active: [] } : { history: state.history, active: shownCells(state.run) };
}

export function pagerContext({ view, height, keymap }: AppState): DialogContext {
  return { ...view, height, keymap };
}

/** A dialog leaves a row for the blank above it, where the screen can spare one. */
export function dialogContext(state: AppState): DialogContext {
  return { ...pagerContext(state), height: state.height > 8 ? state.height - 1 : state.height };
}

function handlePagerInput(app: App, open: OpenPager, input: Input): void {
  const { pager, intent } = updatePager(open.pager, input, pagerContent(app.state), pagerContext(app.state));
  app.set({ pager: intent?.type === 'close' ? undefined : { ...open, pager } });
  if (intent?.type === 'copy') void copy(app, intent.what, intent.text).then(({ message }) => tellPager(app, message));
}
