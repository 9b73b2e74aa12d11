import { atomLabels, countCodePoints } from '../editor/atoms.js';
import { clear, type Editor, insert, insertAtom, moveTo, replace } from '../editor/editor.js';
import { checkpoint, settleVim, startInsert } from '../vim/modes.js';
import { NORMAL_VIM } from '../vim/state.js';
import { syncPopup } from './popup.js';
import {
  type Catalog,
  type Composer,
  type ComposerContext,
  type Draft,
  draftText,
  type Message,
  type Skill,
} from './state.js';

const LONGEST_INLINE_PASTE = 1000;
/** Text from history or an external editor is folded past this length, so that no key has to lay out more. */
const LONGEST_INLINE_TEXT = 20_000;
const NO_CATALOG: Catalog = { commands: [], skills: [] };
const IMAGE_LABEL = /(\[Image #\d+\])/;
const COMMAND = /^\/[^\s/]+(?:\s|$)/;

export const SKILL_MENTION = /(?<![\w$])\$([\w:-]+)/g;

/** Replaces the draft. Images whose placeholders are still in `text` stay attached. */
export function withDraft(composer: Composer, text: string): Composer {
  const editor = insertWithImages(clear(composer.editor), text, imagesOf(composer.editor));
  return showDraft(composer, { editor, shell: false });
}

/** Types at the caret, in Insert mode if Vim is on. */
export function insertText(composer: Composer, text: string): Composer {
  const vim = composer.vim && startInsert(composer.vim, composer.editor);
  return settle({ ...composer, vim, editor: insertFolded(composer.editor, text) });
}

export function attachImage(composer: Composer, path: string): Composer {
  return settle({ ...composer, editor: insert(insertAtom(composer.editor, { kind: 'image', text: path }), ' ') });
}

export function paste(previous: Composer, text: string, context: ComposerContext): Composer {
  const { vim, editor } = previous;
  const composer: Composer =
    vim && vim.mode !== 'insert'
      ? { ...previous, vim: { ...checkpoint(vim, editor), mode: 'normal', pending: [] } }
      : previous;
  const isLarge =
    text.length > LONGEST_INLINE_PASTE &&
    countCodePoints(text.slice(0, 4 * LONGEST_INLINE_PASTE)) > LONGEST_INLINE_PASTE;
  if (isLarge) return settle({ ...composer, editor: insertAtom(composer.editor, { kind: 'paste', text }) }, context);
  const image = composer.shell || COMMAND.test(composer.editor.text) ? undefined : context.imagePath?.(text);
  return image ? attachImage(composer, image) : settle({ ...composer, editor: insert(composer.editor, text) }, context);
}

/** Puts messages that were not sent back, each on its own line, ahead of the draft. */
export function restoreMessages(composer: Composer, messages: readonly Message[]): Composer {
  const [first] = messages;
  if (!first) return composer;
  const draft = composer.search?.original ?? composer;
  let editor = moveTo(draft.editor, 0);
  // A leading `!` or `/` would turn a prompt, or the lines merged after a command, into something to run.
  const isAlone = messages.length === 1 && draftText(draft) === '';
  if (/^[!/]/.test(first.text) && (first.kind === 'prompt' || !isAlone)) editor = insert(editor, ' ');
  for (const [index, { text, images }] of messages.entries()) {
    editor = insertWithImages(index > 0 ? insert(editor, '\n') : editor, text, images);
    const unplaced = images.filter((_, number) => !text.includes(`[Image #${number + 1}]`));
    for (const path of unplaced) editor = insertAtom(insert(editor, ' '), { kind: 'image', text: path });
  }
  if (draftText(draft) !== '') editor = insert(editor, draft.shell ? '\n!' : '\n');
  return showDraft(composer, { editor: moveTo(editor, editor.text.length), shell: false });
}

export function withVim(composer: Composer, on: boolean): Composer {
  return settle({ ...composer, vim: on ? NORMAL_VIM : undefined });
}

/** Shows another draft, with no popup until it is edited. */
export function showDraft(composer: Composer, { editor, shell }: Draft): Composer {
  const vim = composer.vim && {
    ...NORMAL_VIM,
    mode: composer.vim.mode === 'insert' ? ('insert' as const) : NORMAL_VIM.mode,
  };
  const shown = settle({ editor, shell, vim, sent: composer.sent });
  return syncPopup(shown, NO_CATALOG, true);
}

/** Brings shell mode, Vim's caret and the popup into line with the text. */
export function settle(composer: Composer, catalog = NO_CATALOG): Composer {
  let { editor, shell } = composer;
  if (!shell && editor.text[0] === '!' && editor.cursor > 0) {
    editor = moveTo(replace(editor, 0, 1, ''), editor.cursor - 1);
    shell = true;
  }
  return syncPopup({ ...composer, shell, editor: composer.vim ? settleVim(composer.vim, editor) : editor }, catalog);
}

export function messageOf(draft: Draft, skills: readonly Skill[]): Message {
  const { editor, shell } = draft;
  const mentioned = new Set(Array.from(shell ? [] : editor.text.matchAll(SKILL_MENTION), ([, name]) => name));
  return {
    kind: shell ? 'shell' : COMMAND.test(editor.text) ? 'command' : 'prompt',
    // Trimmed before pastes are expanded, so that they go as they came.
    text: draftText({ shell, editor: { ...editor, text: editor.text.trim() } }),
    images: imagesOf(editor),
    skills: skills.filter(({ name }) => mentioned.delete(name)).map(({ name, path }) => ({ name, path })),
  };
}

export function insertFolded(editor: Editor, text: string): Editor {
  return text.length > LONGEST_INLINE_TEXT ? insertAtom(editor, { kind: 'paste', text }) : insert(editor, text);
}

function insertWithImages(start: Editor, text: string, images: readonly string[]): Editor {
  const unplaced = new Map(images.map((path, index) => [`[Image #${index + 1}]`, path]));
  let editor = start;
  for (const piece of images.length > 0 ? text.split(IMAGE_LABEL) : [text]) {
    const path = unplaced.get(piece);
    unplaced.delete(piece);
    editor = path ? insertAtom(editor, { kind: 'image', text: path }) : insertFolded(editor, piece);
  }
  return editor;
}

function imagesOf({ text, atoms }: Editor): string[] {
  const present = [...atomLabels(text, atoms).keys()].map((character) => atoms.get(character));
  return present.flatMap((atom) => (atom?.kind === 'image' ? [atom.text] : []));
}
