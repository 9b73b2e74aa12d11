import { type Editor, editorOf } from '../input/editor/editor.js';

export interface Answer {
  /** Indexes into the field's choices. */
  readonly picked: readonly number[];
  readonly text: string;
}

export interface Field {
  /** What is asked, in one or more pieces of foreign text. */
  readonly prompt: readonly string[];
  /** With none, the answer is typed. */
  readonly choices: readonly { readonly label: string; readonly description?: string }[];
  /** Any number of the choices can be ticked. */
  readonly multiple?: boolean;
  /** Text can be added to a choice. */
  readonly notes?: boolean;
  readonly secret?: boolean;
  /** The form cannot be sent without it. */
  readonly required?: boolean;
  readonly initial?: Answer;
  /** What is wrong with an answer, if anything. */
  readonly check?: (answer: Answer) => string | undefined;
}

/** The model's questions, or an MCP server's fields. */
export interface Form {
  readonly noun: 'Question' | 'Field';
  /** The sub-agent or MCP server that asks. */
  readonly from?: string;
  readonly fields: readonly Field[];
}

/** What has been entered for one field. It counts only once it is `done`. */
export interface Entry {
  readonly field: Field;
  readonly cursor: number;
  readonly ticked: readonly number[];
  readonly editor: Editor;
  readonly done: boolean;
}

export interface FormState {
  readonly noun: Form['noun'];
  readonly from?: string;
  readonly entries: readonly Entry[];
  readonly at: number;
  /** The keys go to the notes and not to the choices. */
  readonly inNotes: boolean;
  readonly scroll: number;
  readonly error?: string;
}

export function startForm({ noun, from, fields }: Form): FormState {
  const entries = fields.map((field) => {
    const { picked = [], text = '' } = field.initial ?? {};
    return { field, cursor: picked[0] ?? 0, ticked: picked, editor: editorOf(text), done: false };
  });
  return { noun, from, entries, at: 0, inNotes: false, scroll: 0 };
}

export function goTo({ noun, from, entries }: FormState, at: number): FormState {
  return { noun, from, entries, at: (at + entries.length) % entries.length, inNotes: false, scroll: 0 };
}

/** Changes the entry in hand, which then has to be confirmed again unless the change says that it is done. */
export function edit(state: FormState, change: Partial<Entry>): FormState {
  const entries = state.entries.map((entry, at) => (at === state.at ? { ...entry, done: false, ...change } : entry));
  return { ...state, entries, error: undefined };
}

export function enteredAnswer({ field, cursor, ticked, editor }: Entry): Answer {
  const picked = field.multiple ? ticked.toSorted((a, b) => a - b) : field.choices.length > 0 ? [cursor] : [];
  return { picked, text: field.secret ? editor.text : editor.text.trim() };
}

export function confirmedAnswer(entry: Entry): Answer | undefined {
  const answer = enteredAnswer(entry);
  return entry.done && (entry.field.choices.length > 0 || answer.text !== '') ? answer : undefined;
}

/** The entries that deserve a word before the form is sent: any open question, but only a required field. */
export function missingEntries({ noun, entries }: FormState): Entry[] {
  return entries.filter((entry) => (noun === 'Question' || entry.field.required) && !confirmedAnswer(entry));
}
