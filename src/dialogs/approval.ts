import type { KeyAction, Keymap } from '../input/keymap.js';
import { BLANK, BOLD, type Line, type Style, span } from '../text/line.js';
import { mapResult } from './chain.js';
import type { Dialog, DialogContext } from './dialog.js';
import { exactRows, revealName, singleRow } from './foreign-text.js';
import { oncePerWidth } from './panel.js';
import { withReader } from './reader.js';
import { type Choice, selectDialog } from './select.js';

/** A labelled row under the subject, left out when it has no text. */
export type LabelledText = readonly [label: string, text: string | null | undefined, style?: Style];

export interface Approval<Value> {
  readonly title: string;
  /** What will run or change, in rows no wider than the context. */
  readonly subject: (context: DialogContext) => Line[];
  /** Who asks, and what else a yes allows. The start of each stays in sight under a long subject. */
  readonly details?: readonly LabelledText[];
  /** The asker's own explanation. It comes last, since nothing vouches for it. */
  readonly reason?: string | null;
  readonly choices: readonly Choice<Value>[];
  /** The answer that Esc and Ctrl+C give. */
  readonly refusal: Value;
}

/** With fewer rows than these, the subject takes the room of the blank rows, and then that of the title. */
const ROWS_FOR_SPACING = 12;
const ROWS_FOR_TITLE = 6;

/** Asks for consent. Nothing above the choices is ever cut: what does not fit scrolls. */
export function approvalDialog<Value>(approval: Approval<Value>): Dialog<Value> {
  const { title, details = [], choices, refusal } = approval;
  const subject = oncePerWidth(approval.subject);
  const lines = details.flatMap(labelledLine);
  const reason = labelledLine(['Reason', approval.reason?.replace(/\s+/g, ' ').trim(), { italic: true }]);
  const detailRows = oncePerWidth(({ width }) => lines.flatMap((line) => exactRows(line, width)));
  const reasonRows = oncePerWidth(({ width }) => reason.flatMap((line) => exactRows(line, width)));

  const head = (context: DialogContext): Line[] => {
    const blocks = [titleRows(title, context), subject(context), detailRows(context), reasonRows(context)];
    const gap = context.height < ROWS_FOR_SPACING ? [] : [BLANK];
    return blocks.flatMap((rows) => (rows.length === 0 ? [] : rows.concat(gap)));
  };
  const pinned = (context: DialogContext): Line[] => {
    const surelyShown = subject(context).length + detailRows(context).length <= context.height / 2 - 4;
    return surelyShown ? [] : lines.map((line) => singleRow(line, context.width));
  };
  const list = selectDialog({ title: head, pinned, choices, leave: 'cancel' });
  return mapResult(withReader(list, head), (value) => value ?? refusal);
}

export function approvalKeys(action: KeyAction<'approval'>): (keymap: Keymap) => readonly string[] {
  return (keymap) => keymap.approval[action];
}

/** One row, since a title can hold a foreign name. The subject or a detail gives that name in full. */
function titleRows(title: string, { width, height }: DialogContext): Line[] {
  return height < ROWS_FOR_TITLE ? [] : [singleRow([span(revealName(title), BOLD)], width)];
}

function labelledLine([label, text, style]: LabelledText): Line[] {
  return text ? [[span(`${label}: `), span(revealName(text), style)]] : [];
}
