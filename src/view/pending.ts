import { DIM, type Line, type Style, span } from '../text/line.js';
import { splitLine, wrapLine } from '../text/wrap.js';
import type { ViewContext } from './context.js';
import { BULLETED, hanging, joinBlocks, wrapText } from './rows.js';

export interface Pending {
  /** Sent to the running turn, and not yet taken up by it. */
  readonly steers: readonly string[];
  /** Waiting for the turn to end. */
  readonly queued: readonly string[];
  readonly interruptKey: string | undefined;
  readonly editKey: string | undefined;
}

const PREVIEW_ROWS = 3;
const ARROW = hanging(span('  ↳ ', DIM));

/** The messages that wait above the composer. */
export function pendingLines({ steers, queued, interruptKey, editKey }: Pending, { width }: ViewContext): Line[] {
  const section = (title: Line, messages: readonly string[], style: Style): Line[] =>
    messages.length === 0
      ? []
      : wrapLine(title, width, BULLETED).concat(messages.flatMap((text) => previewRows(text, style, width)));
  const sendNow = interruptKey ? ` (press ${interruptKey} to interrupt and send immediately)` : '';
  const edit = queued.length > 0 && editKey ? [span(`    ${editKey} edit last queued message`, DIM)] : undefined;
  return joinBlocks([
    section([span('Messages to be submitted after next tool call'), span(sendNow, DIM)], steers, DIM),
    section([span('Queued follow-up inputs')], queued, { ...DIM, italic: true }).concat(
      edit ? splitLine(edit, width).slice(0, 1) : [],
    ),
  ]);
}

function previewRows(text: string, style: Style, width: number): Line[] {
  // A large paste would otherwise be wrapped whole on every frame.
  const start = text.slice(0, (PREVIEW_ROWS + 1) * width * 4);
  const rows = wrapText(start.trimEnd(), style, width, ARROW).flatMap((row) => splitLine(row, width));
  return rows.length > PREVIEW_ROWS ? [...rows.slice(0, PREVIEW_ROWS), [span('    …', style)]] : rows;
}
