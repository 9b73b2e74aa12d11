import { EMPTY_EDITOR } from '../input/editor/editor.js';
import { updateField } from '../input/editor/field.js';
import type { Input } from '../input/input.js';
import { actionFor } from '../input/keymap.js';
import { plural } from '../view/format.js';
import { chain } from './chain.js';
import type { Dialog, DialogContext, Outcome } from './dialog.js';
import { formPanel } from './form-panel.js';
import {
  type Answer,
  confirmedAnswer,
  type Entry,
  edit,
  enteredAnswer,
  type Form,
  type FormState,
  goTo,
  missingEntries,
  startForm,
} from './form-state.js';
import { moveCursor, numberedChoice } from './list-keys.js';
import { panelRows, scrollHead } from './panel.js';
import { selectDialog } from './select.js';

/** One for each field, `undefined` where it was skipped; or `undefined` for all, when the form was cancelled. */
type Answers = readonly (Answer | undefined)[] | undefined;

const FIELD_STEPS: ReadonlyMap<string, number> = new Map([
  ['ctrl-p', -1],
  ['ctrl-n', 1],
]);

/** Asks for one field at a time. It needs at least one. */
export function formDialog(form: Form): Dialog<Answers> {
  return formAt(startForm(form));
}

function formAt(state: FormState): Dialog<Answers> {
  const entry = state.entries[state.at] as Entry;
  return {
    takesText: isTyping(state, entry),
    rows: (context) => panelRows(formPanel(state, entry, context), state.scroll, context),
    handle: (input, context) => respond(state, entry, input, context),
  };
}

function isTyping({ inNotes }: FormState, { field }: Entry): boolean {
  return inNotes || field.choices.length === 0;
}

function respond(state: FormState, entry: Entry, input: Input, context: DialogContext): Outcome<Answers> {
  const { choices, notes } = entry.field;
  const typing = isTyping(state, entry);
  const type = (): Dialog<Answers> => {
    const editor = updateField(entry.editor, input, context.keymap);
    return formAt(editor === entry.editor ? state : { ...edit(state, { editor }), inNotes: choices.length > 0 });
  };
  if (input.type === 'paste') return typing || notes ? type() : formAt(state);
  if (typing && input.text !== undefined) return type();
  const { key } = input;
  const action = actionFor(context.keymap, 'list', key);
  if (state.inNotes && (key === 'tab' || action === 'cancel')) {
    return formAt({ ...edit(state, { editor: EMPTY_EDITOR }), inNotes: false });
  }
  if (key === 'ctrl-c' || action === 'cancel') return { result: undefined };
  if (action === 'accept') return confirm(state, entry);
  const step = FIELD_STEPS.get(key);
  if (step !== undefined) return formAt(goTo(state, state.at + step));
  const scroll = scrollHead(formPanel(state, entry, context), state.scroll, key, context);
  if (scroll !== undefined) return formAt({ ...state, scroll });
  return typing && key !== 'up' && key !== 'down' ? type() : choose(state, entry, key, context);
}

function choose(state: FormState, entry: Entry, key: string, { keymap }: DialogContext): Outcome<Answers> {
  const { choices, notes, multiple } = entry.field;
  const action = actionFor(keymap, 'list', key);
  if (key === 'tab' && notes) return formAt({ ...state, inNotes: true });
  if (action === 'move_left') return formAt(goTo(state, state.at - 1));
  if (action === 'move_right') return formAt(goTo(state, state.at + 1));
  const numbered = numberedChoice(key, choices.length);
  if (multiple && (key === 'space' || numbered !== undefined)) return formAt(tick(state, entry, numbered));
  if (numbered !== undefined) return confirm(state, { ...entry, cursor: numbered });
  const cursor = choices.length > 0 ? moveCursor(action, entry.cursor, choices.length) : undefined;
  return formAt(cursor === undefined ? state : edit(state, { cursor }));
}

function tick(state: FormState, entry: Entry, cursor = entry.cursor): FormState {
  const others = entry.ticked.filter((index) => index !== cursor);
  return edit(state, { cursor, ticked: others.length < entry.ticked.length ? others : [...others, cursor] });
}

function confirm(state: FormState, entry: Entry): Outcome<Answers> {
  const error = entry.field.check?.(enteredAnswer(entry));
  if (error !== undefined) return formAt({ ...state, error });
  const next = edit(state, { ...entry, done: true });
  return state.at < state.entries.length - 1 ? formAt(goTo(next, state.at + 1)) : submit(next);
}

function submit(state: FormState): Outcome<Answers> {
  const answers = { result: state.entries.map(confirmedAnswer) };
  const missing = missingEntries(state);
  if (!missing[0]) return answers;
  const back = goTo(state, state.entries.indexOf(missing[0]));
  if (missing[0].field.required) return formAt({ ...back, error: 'Answer required fields before submitting.' });
  const count = plural(missing.length, 'unanswered question');
  const choices = [
    { label: 'Proceed', description: `Submit with ${count}.`, value: true },
    { label: 'Go back', description: 'Return to the first unanswered question.', value: false },
  ];
  const question = selectDialog({ title: 'Submit with unanswered questions?', subtitle: count, choices });
  return chain(question, (proceed) => (proceed ? answers : formAt(back)));
}
