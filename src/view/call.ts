import type { CallStatus } from '../protocol/items.js';
import type { Cell } from '../run/cells.js';
import { hasFailed } from '../run/failure.js';
import { BOLD, DIM, GREEN, type Line, RED, type Span, type Style, span } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import type { ViewContext } from './context.js';
import { fitRows, SPACE } from './rows.js';

export const SUCCESS: Style = { ...BOLD, ...GREEN };
export const FAILURE: Style = { ...BOLD, ...RED };
export const SHIMMER: Style = { ...BOLD, shimmer: true };

/** Titles for a call that did not run to its end. */
export const CUT_SHORT = {
  declined: 'Declined',
  interrupted: 'Interrupted',
  unfinished: 'Unfinished',
  background: 'Started in background',
} as const;

/** How one kind of call is spoken of: while it runs, once it has worked, and as a thing. */
export interface Wording {
  readonly running: string;
  readonly completed: string;
  readonly noun: string;
}

/** Only a call that worked gets the title that says so. */
export function callTitle(status: CallStatus, wording: Wording): string {
  if (status === 'running' || status === 'completed') return wording[status];
  return `${status === 'failed' ? 'Failed' : CUT_SHORT[status]} ${wording.noun}`;
}

/** A bullet and a bold title. `success` is the bullet of a call that worked. */
export function callHeader(status: CallStatus, title: string, view: ViewContext, success?: Style): Span[] {
  return [callBullet(status, view, success), SPACE, span(title, BOLD)];
}

export function callBullet(status: CallStatus, view: ViewContext, success: Style = DIM): Span {
  return span('•', bulletStyle(status, view, success));
}

/** A call's header over its details, or the header alone on one row where the view is compact. */
export function callLines(cell: Cell, header: Line, view: ViewContext, details: () => Line[] = () => []): Line[] {
  return isCompact(cell, view) ? [truncateLine(header, view.width)] : fitRows([header, ...details()], view.width);
}

export function isCompact(cell: Cell, view: ViewContext): boolean {
  return view.detail === 'compact' && !hasFailed(cell);
}

function bulletStyle(status: CallStatus, view: ViewContext, success: Style): Style {
  if (status === 'running') return view.animations ? SHIMMER : DIM;
  if (status === 'completed') return success;
  return status === 'unfinished' || status === 'background' ? DIM : FAILURE;
}
