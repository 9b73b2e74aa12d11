import { fieldLine } from '../input/editor/field.js';
import { keyHint } from '../input/keymap.js';
import { BLANK, BOLD, CARET, CYAN, DIM, type Line, PLAIN, RED, type Span, span } from '../text/line.js';
import { lineWidth } from '../text/width.js';
import { choiceRows, SELECTED } from './choice-rows.js';
import type { DialogContext } from './dialog.js';
import { LINE_GUTTER, quotedRows, singleRow } from './foreign-text.js';
import { type Entry, type FormState, missingEntries } from './form-state.js';
import { type Controls, INDENT, innerWidth, masked, type Panel, paragraph } from './panel.js';

export function formPanel(state: FormState, entry: Entry, context: DialogContext): Panel {
  const { width } = context;
  const prompt = promptRows(entry, width);
  const error = state.error === undefined ? [] : [[span(state.error, RED)]];
  const head = [singleRow([span(progress(state), DIM)], width), ...prompt, BLANK];
  const { rows, focus } = entryControls(state, entry, width);
  return {
    head,
    controls: { rows: [...rows, ...error.flatMap((line) => paragraph(line, width))], focus },
    hint: [BLANK, ...packTips(tips(state, entry, context), width)],
    hintInside: true,
  };
}

/** One row that starts with a word can pass for nothing else, and needs no gutter. */
function promptRows({ field, done }: Entry, width: number): Line[] {
  const rows = quotedRows(field.prompt, done ? PLAIN : CYAN, width);
  const isPlain = rows.length === 1 && /^\p{L}/u.test(field.prompt[0] ?? '');
  return isPlain ? rows.map((row) => [...INDENT, ...row.slice(LINE_GUTTER.length)]) : rows;
}

function progress(state: FormState): string {
  const missing = missingEntries(state).length;
  const open = missing === 0 ? '' : ` (${missing} ${state.noun === 'Field' ? 'required ' : ''}unanswered)`;
  return `${state.noun} ${state.at + 1}/${state.entries.length}${state.from ? ` from ${state.from}` : ''}${open}`;
}

function entryControls({ inNotes }: FormState, entry: Entry, width: number): Controls {
  const { choices, multiple } = entry.field;
  if (choices.length === 0) return { rows: [inputRow(entry, 'Type your answer', width)], focus: 0 };
  const box = (index: number): string => (multiple ? `[${entry.ticked.includes(index) ? 'x' : ' '}] ` : '');
  const listed = choices.map(({ label, description }, index) => ({
    number: `${index + 1}. ${box(index)}`,
    label: [span(label)],
    description,
  }));
  const { rows, focus } = choiceRows(listed, entry.cursor, width, '  ');
  if (!inNotes && !entry.editor.text) return { rows, focus };
  return { rows: [...rows, BLANK, inputRow(entry, 'Add notes', width)], focus: inNotes ? rows.length + 1 : focus };
}

function inputRow({ editor, field }: Entry, placeholder: string, width: number): Line {
  const prefix = [...INDENT, span('› ', BOLD)];
  if (!editor.text) return [...prefix, CARET, span(placeholder, DIM)];
  const typed = fieldLine(editor, innerWidth(width) - lineWidth(prefix));
  return [...prefix, ...(field.secret ? masked(typed) : typed)];
}

function tips({ noun, entries, at, inNotes }: FormState, { field }: Entry, { keymap }: DialogContext): Span[] {
  const accept = keyHint(keymap, 'list', 'accept');
  const cancel = keyHint(keymap, 'list', 'cancel');
  const several = entries.length > 1;
  const last = at === entries.length - 1;
  const moves = inNotes || field.choices.length === 0 ? 'ctrl + p / ctrl + n' : '←/→';
  return [
    field.multiple && span('space to tick', SELECTED),
    field.notes && (inNotes ? span('tab or esc to clear notes', DIM) : span('tab to add notes', SELECTED)),
    accept && span(`${accept} to submit ${several && last ? 'all' : 'answer'}`, last ? SELECTED : DIM),
    several && !inNotes && span(`${moves} to navigate ${noun.toLowerCase()}s`, DIM),
    cancel && !inNotes && span(`${cancel} to ${noun === 'Question' ? 'interrupt' : 'cancel'}`, DIM),
  ].filter((tip) => typeof tip === 'object');
}

/** As many tips on a row as fit whole. */
function packTips(all: readonly Span[], width: number): Line[] {
  const rows: Line[] = [];
  for (const tip of all) {
    const joined = [...(rows.at(-1) ?? []), span(' | ', DIM), tip];
    if (rows.length > 0 && lineWidth(joined) <= innerWidth(width)) rows[rows.length - 1] = joined;
    else rows.push([...INDENT, tip]);
  }
  return rows;
}
