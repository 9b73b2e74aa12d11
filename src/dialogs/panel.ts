import { actionFor, keyHint } from '../input/keymap.js';
import { BLANK, BOLD, CARET, DIM, type Line, onBackground, span, YELLOW } from '../text/line.js';
import { panelBackground } from '../text/theme.js';
import { truncateLine } from '../text/truncate.js';
import { textWidth } from '../text/width.js';
import { splitLine, wrapLine } from '../text/wrap.js';
import type { DialogContext } from './dialog.js';

/** Rows of choices or input, and the first of those that must stay in sight. */
export interface Controls {
  readonly rows: readonly Line[];
  readonly focus: number;
}

/** What every dialog is made of. When the screen is short, the padding goes first, and then the head scrolls. */
export interface Panel {
  readonly head: readonly Line[];
  /** Rows that stay in sight while the head scrolls. */
  readonly pinned?: readonly Line[];
  readonly controls: Controls;
  readonly hint: readonly Line[];
  /** The hint is drawn on the tint and not under it. */
  readonly hintInside?: boolean;
}

export const INDENT: Line = [span('  ')];
const RIGHT_MARGIN = 2;

export function panelRows(panel: Panel, scroll: number, context: DialogContext): Line[] {
  const { head, pinned = [], hintInside } = panel;
  const controls = context.theme.screenReader ? withCaret(panel) : panel.controls;
  const hint = context.unfocused ? [] : panel.hint;
  const tint = (rows: readonly Line[]): Line[] => rows.map((row) => onBackground(row, panelBackground(context.theme)));
  if (head.length + controls.rows.length + hint.length + 2 <= context.height) {
    const inside = [BLANK, ...head, ...controls.rows, ...(hintInside ? hint : []), BLANK];
    return [...tint(clip(inside, context)), ...clip(hintInside ? [] : hint, context)];
  }
  const room = shareRows(panel, context.height);
  const top = Math.min(scroll, head.length - room.head);
  const first = Math.min(
    Math.max(0, controls.focus - Math.floor((room.controls - 1) / 2)),
    controls.rows.length - room.controls,
  );
  const below = head.length - top - room.head;
  const rows = [
    ...head.slice(top, top + room.head),
    ...(room.head < head.length ? [scrollNotice(top, below, context)] : []),
    ...pinned.slice(0, room.pinned),
    ...controls.rows.slice(first, first + room.controls),
    ...hint,
  ];
  return tint(clip(rows.slice(0, context.height), context));
}

/** Where a key leaves a head that is too tall to show; nothing when the key is not for scrolling it. */
export function scrollHead(panel: Panel, scroll: number, key: string, context: DialogContext): number | undefined {
  const page = shareRows(panel, context.height).head;
  const last = panel.head.length - page;
  if (last === 0) return undefined;
  const action = actionFor(context.keymap, 'list', key);
  if (action === 'page_down') return Math.min(last, scroll + page);
  if (action === 'page_up') return Math.max(0, Math.min(last, scroll) - page);
  if (action === 'jump_top') return 0;
  return action === 'jump_bottom' ? last : undefined;
}

/** Wraps prose between the panel's margins. Unlike history, a dialog cannot leave a long URL to the terminal. */
export function paragraph(line: Line, width: number, first: Line = INDENT, rest: Line = INDENT): Line[] {
  return wrapLine(line, innerWidth(width), { first, rest }).flatMap((row) => splitLine(row, width));
}

/** The column at which a panel's text ends. */
export function innerWidth(width: number): number {
  return width - RIGHT_MARGIN;
}

export function titleRows(title: string, subtitle: string | undefined, width: number): Line[] {
  const below = subtitle === undefined ? [] : paragraph([span(subtitle, DIM)], width);
  return [...paragraph([span(title, BOLD)], width), ...below, BLANK];
}

export function confirmHint({ keymap, width }: DialogContext, leave = 'go back'): Line[] {
  const accept = keyHint(keymap, 'list', 'accept');
  const cancel = keyHint(keymap, 'list', 'cancel');
  const ways = [accept && `${accept} to confirm`, cancel && `${cancel} to ${leave}`].filter(Boolean);
  return ways.length === 0 ? [] : paragraph([span(`Press ${ways.join(' or ')}`, DIM)], width);
}

/** A secret as it is typed. */
export function masked(line: Line): Line {
  return line.map((part) => ({ ...part, text: '*'.repeat(textWidth(part.text)) }));
}

/** Lays a head out once for each width, as it may be a diff of thousands of lines. */
export function oncePerWidth(draw: (context: DialogContext) => Line[]): (context: DialogContext) => Line[] {
  let last: { width: number; rows: Line[] } | undefined;
  return (context) => {
    if (last?.width !== context.width) last = { width: context.width, rows: draw(context) };
    return last.rows;
  };
}

function shareRows(
  { head, pinned = [], controls }: Panel,
  height: number,
): Record<'head' | 'pinned' | 'controls', number> {
  const forControls = Math.min(controls.rows.length, Math.max(1, height - head.length, Math.floor((height - 1) / 2)));
  const left = height - forControls;
  if (head.length <= left) return { head: head.length, pinned: 0, controls: forControls };
  const forPinned = Math.min(pinned.length, Math.max(0, left - 3));
  return { head: Math.max(1, left - 1 - forPinned), pinned: forPinned, controls: forControls };
}

/** A screen reader speaks the row that the cursor is on. A field that is being typed in keeps the cursor. */
function withCaret({ head, controls }: Panel): Controls {
  const rows = [...head.slice(-1), ...controls.rows];
  if (rows.some((row) => row.some(({ mark }) => mark === 'caret'))) return controls;
  return { ...controls, rows: controls.rows.map((row, index) => (index === controls.focus ? [CARET, ...row] : row)) };
}

function scrollNotice(above: number, below: number, { keymap }: DialogContext): Line {
  const counts = [above > 0 && `↑${above}`, below > 0 && `↓${below}`].filter(Boolean).join(' ');
  const keys = [keyHint(keymap, 'list', 'page_up'), keyHint(keymap, 'list', 'page_down')].filter(Boolean).join('/');
  return [...INDENT, span(`${counts} more rows`, YELLOW), span(keys && ` (${keys} to scroll)`, DIM)];
}

function clip(rows: readonly Line[], { width }: DialogContext): Line[] {
  return rows.map((row) => truncateLine(row, width));
}
