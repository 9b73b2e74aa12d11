import type { KeyAction, Keymap } from '../input/keymap.js';
import { BLANK, BOLD, type Line, lineText, type Style, span, textLines } from '../text/line.js';
import { revealHidden } from '../text/sanitize.js';
import { lineSlicer } from '../text/slice.js';
import { fittingLength } from '../text/width.js';
import { mapResult } from './chain.js';
import type { Dialog, DialogContext } from './dialog.js';
import { INDENT, innerWidth, oncePerWidth, paragraph } from './panel.js';
import { withReader } from './reader.js';
import { type Choice, selectDialog } from './select.js';

/** A labelled row under the title, left out when it has no text. */
export type LabelledText = readonly [label: string, text: string | undefined, style?: Style];

export interface Approval<Value> {
  readonly title: string;
  readonly details: readonly LabelledText[];
  /** What will run or change, in rows no wider than the context. */
  readonly subject?: (context: DialogContext) => Line[];
  readonly choices: readonly Choice<Value>[];
  /** The answer that Esc and Ctrl+C give. */
  readonly refusal: Value;
}

/** Asks for consent. Nothing above the choices is ever cut: what does not fit scrolls. */
export function approvalDialog<Value>(approval: Approval<Value>): Dialog<Value> {
  const title = oncePerWidth((context) => requestRows(approval, context));
  const list = selectDialog({ title, choices: approval.choices, leave: 'cancel' });
  return mapResult(withReader(list, title), (value) => value ?? approval.refusal);
}

export function approvalKeys(action: KeyAction<'approval'>): (keymap: Keymap) => readonly string[] {
  return (keymap) => keymap.approval[action];
}

/** Wraps after a space where it can and drops none, so that `a/ b` never reads as `a/b`. Wrapped rows hang. */
export function exactRows(line: Line, width: number): Line[] {
  const text = lineText(line);
  const slice = lineSlicer(line);
  const rows: Line[] = [];
  let from = 0;
  do {
    const indent = from === 0 ? INDENT : [span('    ')];
    const room = Math.max(2, innerWidth(width) - lineText(indent).length);
    const piece = text.slice(from, from + (fittingLength(text, from, room) || 1));
    const afterSpace = from + piece.length < text.length ? piece.lastIndexOf(' ') + 1 : 0;
    const end = from + (afterSpace > 2 ? afterSpace : piece.length);
    rows.push([...indent, ...slice(from, end)]);
    from = end;
  } while (from < text.length);
  return rows;
}

function requestRows<Value>({ title, details, subject }: Approval<Value>, context: DialogContext): Line[] {
  const prose = (lines: readonly Line[]): Line[] => lines.flatMap((line) => paragraph(line, context.width));
  const blocks = [
    prose(textLines(revealHidden(title), BOLD)),
    ...details.map((detail) => prose(detailLines(detail))),
    subject?.(context) ?? [],
  ];
  return blocks.flatMap((rows) => (rows.length === 0 ? [] : [...rows, BLANK]));
}

function detailLines([label, text, style]: LabelledText): Line[] {
  if (!text) return [];
  return textLines(revealHidden(text), style).map((line, index) =>
    index === 0 ? [span(`${label}: `), ...line] : line,
  );
}
