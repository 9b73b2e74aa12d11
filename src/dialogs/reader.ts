import { actionFor, type KeyAction, keyHint } from '../input/keymap.js';
import { DIM, type Line, span } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import type { Dialog, DialogContext } from './dialog.js';

type Rows = (context: DialogContext) => Line[];

/** Lets a key give all of a dialog's room to `rows`, under the pager's keys. Nothing can be answered meanwhile. */
export function withReader<Result>(dialog: Dialog<Result>, rows: Rows): Dialog<Result> {
  return {
    takesText: dialog.takesText,
    rows: (context) => dialog.rows(context),
    handle(input, context) {
      if (input.type === 'key' && context.keymap.approval.open_fullscreen.includes(input.key))
        return readerAt(rows, 0, this);
      const outcome = dialog.handle(input, context);
      return 'result' in outcome ? outcome : withReader(outcome, rows);
    },
  };
}

function readerAt<Result>(rows: Rows, top: number, back: Dialog<Result>): Dialog<Result> {
  return {
    takesText: true,
    rows(context) {
      const all = rows(context);
      const first = clamp(top, all, context);
      const shown = all.slice(first, first + context.height - 1);
      const close = keyHint(context.keymap, 'pager', 'close') ?? 'esc';
      const place = `  ${first + 1}-${first + shown.length} of ${all.length} · ↑/↓ to scroll · ${close} to go back`;
      return [...shown, [span(place, DIM)]].map((row) => truncateLine(row, context.width));
    },
    handle(input, context) {
      if (input.type !== 'key') return this;
      const action = actionFor(context.keymap, 'pager', input.key);
      if (action === 'close' || input.key === 'esc') return back;
      return readerAt(rows, clamp(top + distance(action, context.height - 1), rows(context), context), back);
    },
  };
}

function distance(action: KeyAction<'pager'> | undefined, page: number): number {
  const half = Math.ceil(page / 2);
  const distances: Partial<Record<KeyAction<'pager'>, number>> = {
    scroll_up: -1,
    scroll_down: 1,
    half_page_up: -half,
    half_page_down: half,
    page_up: -page,
    page_down: page,
    jump_top: -Infinity,
    jump_bottom: Infinity,
  };
  return (action && distances[action]) ?? 0;
}

function clamp(top: number, rows: readonly Line[], { height }: DialogContext): number {
  return Math.max(0, Math.min(top, rows.length - height + 1));
}
