import { type Editor, editorOf } from '../input/editor/editor.js';
import { fieldLine, updateField } from '../input/editor/field.js';
import { actionFor } from '../input/keymap.js';
import { BLANK, BOLD, CARET, CYAN, DIM, type Line, span } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import type { Dialog, DialogContext } from './dialog.js';
import { confirmHint, masked } from './panel.js';

interface TextPrompt {
  readonly title: string;
  readonly placeholder: string;
  readonly initial?: string;
  /** What is typed shows only as asterisks. */
  readonly secret?: boolean;
}

/** Asks for one line, which cannot be blank. The result is `undefined` when it is cancelled. */
export function textPrompt(prompt: TextPrompt, editor = editorOf(prompt.initial ?? '')): Dialog<string | undefined> {
  return {
    takesText: true,
    rows: (context) => promptRows(prompt, editor, context),
    handle(input, { keymap }) {
      const key = input.type === 'key' && input.text === undefined ? input.key : '';
      const action = actionFor(keymap, 'list', key);
      if (key === 'ctrl-c' || action === 'cancel') return { result: undefined };
      if (action !== 'accept') return textPrompt(prompt, updateField(editor, input, keymap));
      return editor.text.trim() ? { result: editor.text.trim() } : this;
    },
  };
}

function promptRows({ title, placeholder, secret }: TextPrompt, editor: Editor, context: DialogContext): Line[] {
  const bar = span('▌ ', CYAN);
  const heading = [bar, span(title, BOLD)];
  const typed = fieldLine(editor, context.width - 2);
  const shown = secret ? masked(typed) : typed;
  const field = [bar, ...(editor.text ? shown : [CARET, span(placeholder, DIM)])];
  const roomy = [heading, [bar], field, BLANK, ...confirmHint(context)];
  const rows = roomy.length <= context.height ? roomy : [heading, field].slice(-context.height);
  return rows.map((row) => truncateLine(row, context.width));
}
