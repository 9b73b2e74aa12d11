import { insert, insertAtom, replace } from '../editor/editor.js';
import { editWithKey, type Key } from '../editor/emacs.js';
import type { Input } from '../input.js';
import { actionFor, type KeyAction, type Keymap } from '../keymap.js';
import { startInsert } from '../vim/modes.js';
import { NORMAL_VIM } from '../vim/state.js';
import { isVimBusy, updateVim } from '../vim/update.js';
import { messageOf, paste, settle } from './draft.js';
import { recall, retire, startSearch, updateSearch } from './history.js';
import { syncPopup } from './popup.js';
import {
  type Composer,
  type ComposerContext,
  type ComposerStep,
  draftText,
  isEmpty,
  isTyping,
  MARGINS,
  type Popup,
} from './state.js';
import { recordEdit, stepThroughEdits } from './undo.js';

/** Applies one input. What the composer has no use for comes back as `unhandled`, for the application's own keys. */
export function updateComposer(previous: Composer, input: Input, context: ComposerContext): ComposerStep {
  const { keymap } = context;
  const key = input.type === 'key' ? input.key : '';
  const action = actionFor(keymap, 'composer', key);
  if ((action === 'undo' || action === 'redo') && !previous.vim && !previous.search) {
    return { composer: syncPopup({ ...stepThroughEdits(previous, action), showsShortcuts: false }, context, true) };
  }
  const step = applyInput(previous, input, context);
  // What was sent cannot be taken back.
  if (step.intent && 'message' in step.intent) return step;
  const isErasing = actionFor(keymap, 'editor', key) === 'delete_backward';
  const run = input.type === 'key' && input.text !== undefined ? 'typing' : isErasing ? 'erasing' : undefined;
  return { ...step, composer: recordEdit(previous, step.composer, run) };
}

function applyInput(previous: Composer, input: Input, context: ComposerContext): ComposerStep {
  const composer = { ...syncPopup(previous, context), showsShortcuts: false };
  if (composer.search) return { composer: updateSearch(composer, composer.search, input, context) };
  if (input.type === 'paste') return { composer: paste(composer, input.text, context) };
  const closesShortcuts =
    input.key === 'esc' || actionFor(context.keymap, 'composer', input.key) === 'toggle_shortcuts';
  if (previous.showsShortcuts && closesShortcuts) return { composer };
  return (
    (composer.popup && pressInPopup(composer, composer.popup, input, context)) ??
    press(composer, input, context) ?? { composer, intent: { type: 'unhandled' } }
  );
}

/** What a key does only while nothing is typed. The composer hands these keys on as `unhandled`. */
export function emptyComposerAction(
  composer: Composer,
  keymap: Keymap,
  key: string,
): KeyAction<'empty_composer'> | undefined {
  return isEmpty(composer) ? actionFor(keymap, 'empty_composer', key) : undefined;
}

function pressInPopup(
  composer: Composer,
  popup: Popup,
  { key }: Key,
  context: ComposerContext,
): ComposerStep | undefined {
  if (key === 'esc' || key === 'ctrl-c') return { composer: syncPopup(composer, context, true) };
  if (key === 'shift-tab') return { composer };
  const { choices, selected, sigil } = popup;
  const choice = choices[selected];
  if (!choice) return key === 'tab' && (sigil === '/' || popup.loading) ? { composer } : undefined;
  const step = stepOf(actionFor(context.keymap, 'editor', key));
  if (step)
    return {
      composer: { ...composer, popup: { ...popup, selected: (selected + step + choices.length) % choices.length } },
    };
  if (key !== 'enter' && key !== 'tab') return undefined;
  const completed = complete(composer, popup, choice.label, context);
  return sigil === '/' && key === 'enter' ? send(completed, 'submit', context) : { composer: completed };
}

function complete(composer: Composer, { sigil, start, end }: Popup, label: string, context: ComposerContext): Composer {
  const bare = replace(composer.editor, start, composer.editor.text[end] === ' ' ? end + 1 : end, '');
  const image = sigil === '@' && !composer.shell ? context.imagePath?.(label) : undefined;
  const word = sigil === '$' ? `$${label}` : /\s/.test(label) && !label.includes('"') ? `"${label}"` : label;
  const editor = image ? insertAtom(bare, { kind: 'image', text: image }) : insert(bare, word);
  return settle({ ...composer, editor: insert(editor, ' ') }, context);
}

function press(composer: Composer, input: Key, context: ComposerContext): ComposerStep | undefined {
  const { keymap } = context;
  const { key } = input;
  if (key === 'ctrl-c' && !isEmpty(composer)) {
    const text = draftText(composer);
    return { composer: retire(composer, text), intent: { type: 'remember', text } };
  }
  if (composer.vim && isVimBusy(composer.vim, input, keymap)) return edit(composer, input, context);
  if (composer.shell && (key === 'esc' ? composer.editor.text === '' : leavesShellMode(composer, key, context))) {
    return { composer: { ...composer, shell: false } };
  }
  const isApplicationKey =
    actionFor(keymap, 'global', key) ?? actionFor(keymap, 'chat', key) ?? emptyComposerAction(composer, keymap, key);
  if (isApplicationKey || key === 'esc' || (key === 'ctrl-d' && isEmpty(composer))) return undefined;
  const action = actionFor(keymap, 'composer', key);
  if (action === 'submit' || action === 'queue') return send(composer, action, context);
  if (action === 'history_search_previous') return { composer: startSearch(composer) };
  if (action === 'toggle_shortcuts' && isEmpty(composer)) return { composer: { ...composer, showsShortcuts: true } };
  const step = stepOf(actionFor(keymap, isTyping(composer) ? 'editor' : 'vim_normal', key));
  const recalled = step && recall(composer, context.history, step);
  return recalled ? { composer: recalled } : edit(composer, input, context);
}

function edit(composer: Composer, input: Key, context: ComposerContext): ComposerStep | undefined {
  const { editor, vim } = composer;
  const width = context.width - MARGINS;
  if (!vim) {
    const edited = editWithKey(editor, input, context.keymap, width);
    return edited && { composer: settle({ ...composer, editor: edited }, context) };
  }
  // A command or a shell line can be started straight from Normal mode.
  const startsTyping = isEmpty(composer) && vim.pending.length === 0 && (input.key === '/' || input.key === '!');
  const edited = updateVim(
    { editor, vim: startsTyping ? startInsert(vim, editor) : vim },
    input,
    context.keymap,
    width,
  );
  return edited && { composer: settle({ ...composer, ...edited }, context) };
}

function send(composer: Composer, type: 'submit' | 'queue', { skills }: ComposerContext): ComposerStep {
  if (composer.editor.text.trim() === '') return { composer };
  const message = messageOf(composer, skills);
  const emptied = retire({ ...composer, vim: composer.vim && startInsert(NORMAL_VIM, composer.editor) }, message.text);
  return { composer: emptied, intent: { type, message } };
}

function leavesShellMode({ editor }: Composer, key: string, { keymap }: ComposerContext): boolean {
  return editor.cursor === 0 && actionFor(keymap, 'editor', key) === 'delete_backward';
}

function stepOf(action: string | undefined): -1 | 1 | undefined {
  if (action === 'move_up') return -1;
  return action === 'move_down' ? 1 : undefined;
}
