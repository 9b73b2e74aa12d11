import { type Editor, EMPTY_EDITOR } from '../input/editor/editor.js';
import { fieldLine, updateField } from '../input/editor/field.js';
import type { Input } from '../input/input.js';
import { spellKey } from '../input/key-spec.js';
import { actionFor, type Keymap } from '../input/keymap.js';
import { CARET, DIM, type Line, span, YELLOW } from '../text/line.js';
import { briefChoiceRows, type ChoiceRow, choiceRows } from './choice-rows.js';
import type { Dialog, DialogContext } from './dialog.js';
import { moveCursor, numberedChoice, PAGE } from './list-keys.js';
import { confirmHint, INDENT, innerWidth, type Panel, panelRows, paragraph, scrollHead, titleRows } from './panel.js';

export interface Choice<Value> {
  readonly label: string;
  readonly description?: string;
  readonly value: Value;
  /** Keys that choose it at once. The first is shown after the label. */
  readonly keys?: (keymap: Keymap) => readonly string[];
  /** It outlasts the question, so its key or number only selects it, and Enter has to follow. */
  readonly lasting?: boolean;
}

/** Read afresh for every frame and key, so that a list can be shown while it is still loading. */
export interface SelectOptions<Value> {
  /** A title, or all the rows above the choices. */
  readonly title: string | ((context: DialogContext) => Line[]);
  readonly subtitle?: string;
  /** Rows that stay in sight when those above the choices have to scroll. */
  readonly pinned?: (context: DialogContext) => Line[];
  readonly choices: readonly Choice<Value>[];
  readonly initial?: number;
  /** Makes the list searchable instead of numbered, and shows until something is typed. */
  readonly search?: string;
  /** Called when the query changes. The caller then searches, and `choices` is shown as it is. */
  readonly onSearch?: (query: string) => void;
  /** Shown by a search that has no choices, in place of "no matches". */
  readonly empty?: string;
  /** One row a choice and no numbers, as in a searchable list. */
  readonly brief?: boolean;
  /** What the hint says that Esc does. */
  readonly leave?: string;
  /** A second way to take the selected choice, with a result of its own. */
  readonly variant?: { readonly key: string; readonly hint: string; readonly of: (value: Value) => Value };
}

interface State {
  readonly cursor: number;
  /** The first choice in sight. */
  readonly top: number;
  readonly query: Editor;
  readonly scroll: number;
  /** A lasting choice was selected by its key. */
  readonly confirming?: boolean;
}

/** A list to choose from. The result is `undefined` when it is cancelled. A paste never chooses. */
export function selectDialog<Value>(options: SelectOptions<Value>): Dialog<Value | undefined> {
  const start = { cursor: 0, top: 0, query: EMPTY_EDITOR, scroll: 0 };
  return listAt(options, moveTo(start, Math.max(0, options.initial ?? 0)));
}

function listAt<Value>(options: SelectOptions<Value>, state: State): Dialog<Value | undefined> {
  return {
    takesText: options.search !== undefined,
    rows: (context) => panelRows(listPanel(options, withinChoices(options, state), context), state.scroll, context),
    handle(input, context) {
      const next = respond(options, withinChoices(options, state), input, context);
      if ('result' in next) return next;
      if (next.query.text !== state.query.text) options.onSearch?.(next.query.text);
      return listAt(options, next);
    },
  };
}

/** The choices may have become fewer since the cursor last moved. */
function withinChoices<Value>(options: SelectOptions<Value>, state: State): State {
  const count = matching(options, state.query.text).length;
  return state.cursor < count ? state : moveTo(state, Math.max(0, count - 1));
}

function respond<Value>(
  options: SelectOptions<Value>,
  state: State,
  input: Input,
  context: DialogContext,
): State | { readonly result: Value | undefined } {
  const searchable = options.search !== undefined;
  const type = (): State => (searchable ? withQuery(state, updateField(state.query, input, context.keymap)) : state);
  if (input.type === 'paste' || (searchable && input.text !== undefined)) return type();
  const { key } = input;
  const choices = matching(options, state.query.text);
  const action = actionFor(context.keymap, 'list', key);
  if (key === 'ctrl-c' || action === 'cancel') return { result: undefined };
  const selected = choices[state.cursor];
  if (selected && options.variant?.key === key) return { result: options.variant.of(selected.value) };
  const index = action === 'accept' ? state.cursor : numberedChoice(key, options.brief ? 0 : choices.length);
  const chosen = choices.find(({ keys }) => keys?.(context.keymap).includes(key)) ?? choices[index ?? -1];
  if (chosen?.lasting && action !== 'accept') return { ...moveTo(state, choices.indexOf(chosen)), confirming: true };
  if (chosen) return { result: chosen.value };
  const scroll = scrollHead(listPanel(options, state, context), state.scroll, key, context);
  if (scroll !== undefined) return { ...state, scroll };
  const cursor = moveCursor(action, state.cursor, choices.length);
  return cursor === undefined ? type() : moveTo(state, cursor);
}

function moveTo(state: State, cursor: number): State {
  return { ...state, cursor, confirming: false, top: Math.min(cursor, Math.max(state.top, cursor - PAGE + 1)) };
}

function withQuery(state: State, query: Editor): State {
  return query.text === state.query.text ? { ...state, query } : { ...state, query, cursor: 0, top: 0 };
}

function matching<Value>({ choices, onSearch }: SelectOptions<Value>, query: string): readonly Choice<Value>[] {
  const words = query.toLowerCase().split(' ').filter(Boolean);
  if (onSearch || words.length === 0) return choices;
  return choices.filter(({ label, description = '' }) => {
    const text = `${label} ${description}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

function listPanel<Value>(options: SelectOptions<Value>, state: State, context: DialogContext): Panel {
  const { title, subtitle, search, leave, empty = 'no matches' } = options;
  const { width } = context;
  const head = typeof title === 'string' ? titleRows(title, subtitle, width) : title(context);
  const choices = matching(options, state.query.text);
  const shown = choices
    .slice(state.top, state.top + PAGE)
    .map((choice, index) => choiceRow(choice, state.top + index, context.keymap));
  const cursor = state.cursor - state.top;
  const position = choices.length > PAGE ? [[...INDENT, span(`(${state.cursor + 1}/${choices.length})`, DIM)]] : [];
  const warning = state.confirming ? paragraph([span('This choice will be remembered.', YELLOW)], width) : [];
  const variant = options.variant ? paragraph([span(options.variant.hint, DIM)], width) : [];
  const hint = [...position, ...warning, ...variant, ...confirmHint(context, leave)];
  const draw = options.brief ? briefChoiceRows : choiceRows;
  if (search === undefined)
    return { head, pinned: options.pinned?.(context), controls: draw(shown, cursor, width), hint };
  const query = state.query.text ? fieldLine(state.query, innerWidth(width) - 2) : [CARET, span(search, DIM)];
  const none = { rows: [[...INDENT, span(empty, { ...DIM, italic: true })]], focus: 0 };
  const controls = shown.length === 0 ? none : briefChoiceRows(shown, cursor, width);
  // On a short screen, what is being typed matters more than the title.
  const heading = head.length + 2 < context.height ? head : [];
  return { head: [...heading, [...INDENT, ...query]], controls, hint };
}

function choiceRow({ label, description, keys }: Choice<unknown>, index: number, keymap: Keymap): ChoiceRow {
  const key = keys?.(keymap)[0];
  const shortcut = key === undefined ? [] : [span(' ('), span(spellKey(key), DIM), span(')')];
  return { number: `${index + 1}. `, label: [span(label), ...shortcut], description };
}
