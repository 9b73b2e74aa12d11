import type { DisplayFlags } from '../flags.js';
import { actionFor } from '../input/keymap.js';
import type { Detail } from '../view/context.js';
import type { App } from './app.js';
import { showTranscript } from './overlays.js';

const NEXT_DETAIL: Record<Detail, Detail> = { normal: 'full', full: 'compact', compact: 'normal' };

/** The global keys that every screen has. False for any other key. */
export function handleDisplayKey(app: App, key: string): boolean {
  const action = actionFor(app.state.keymap, 'global', key);
  if (action === 'open_transcript') showTranscript(app);
  else if (action === 'toggle_raw_output') setRaw(app, !app.state.raw);
  else if (action === 'cycle_detail') setDisplay(app, { detail: NEXT_DETAIL[app.state.view.detail] });
  else return false;
  return true;
}

/** Applies to the history that is on screen and to all that follows. */
export function setDisplay(app: App, change: Partial<DisplayFlags>): void {
  app.setView(change);
  app.terminal.size.redrawHistory();
}

/** Raw output is for copying from scrollback, so the end of history is printed again in the new form. */
export function setRaw(app: App, raw: boolean): void {
  app.set({ raw });
  app.terminal.size.redrawHistory(() => {
    app.terminal.screen.dropUnprinted();
    app.reprint();
  });
}
