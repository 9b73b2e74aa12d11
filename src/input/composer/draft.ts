import { atomLabels, countCodePoints } from '../editor/atoms.js';
import { clear, type Editor, insert, insertAtom, moveTo, replace } from '../editor/editor.js';
import { checkpoint, settleVim, startInsert } from '../vim/modes.js';
import { NORMAL_VIM } from '../vim/state.js';
import { droppedPaths } from './dropped-paths.js';
import { syncPopup } from './popup.js';
import {
  type Catalog,
  type Composer,
  type ComposerContext,
  type ComposerDraft,
  draftText,
  type Message,
  type Skill,
} from './state.js';
import { recordEdit } from './undo.js';

const LONGEST_INLINE_PASTE = 1000;
/** Text from history or an external editor is folded past this length, so that no key has to lay out more. */
const LONGEST_INLINE_TEXT = 20_000;
const NO_CATALOG: Catalog = { commands: [], skills: [] };
const IMAGE_LABEL = /(\[Image #\d+\])/;
const ABSOLUTE_PATH = /^(?:~?\/|file:\/\/|[a-z]:\\).*$/i;
const COMMAND = /^\/[^\s/]+(?:\s|$)/;

export const SKILL_MENTION = /(?<![\w$])\$([\w:-]+)/g;

/** Replaces the draft. Images whose placeholders are still in `text` stay attached. */
export function withDraft(composer: Composer, text: string): Composer {
  const editor = insertWithImages(clear(composer.editor), text, imagesOf(composer.editor));
  return recordEdit(composer, showDraft(composer, { editor, shell: false }));
}

/** Types at the caret, in Insert mode if Vim is on. */
export function insertText(composer: Composer, text: string): Composer {
  const vim = composer.vim && startInsert(composer.vim, composer.editor);
  return recordEdit(composer, settle({ ...composer, vim, editor: insertFolded(composer.editor, text) }));
}

export function attachImage(composer: Composer, path: string): Composer {
  const editor = insert(insertAtom(composer.editor, { kind: 'image', text: path }), ' ');
  return recordEdit(composer, settle({ ...composer, editor }));
}

export function paste(previous: Composer, text: string, context: ComposerContext): Composer {
  const { vim, editor } = previous;
  const composer: Composer =
    vim && vim.mode !== 'insert'
      ? { ...previous, vim: { ...checkpoint(vim, editor), mode: 'normal', pending: [] } }
      : previous;
  const dropped = composer.shell || COMMAND.test(editor.text) ? undefined : withDroppedImages(editor, text, context);
  if (dropped) return settle({ ...composer, editor: dropped });
  const isLarge =
    text.length > LONGEST_INLINE_PASTE &&
    countCodePoints(text.slice(0, 4 * LONGEST_INLINE_PASTE)) > LONGEST_INLINE_PASTE;
  if (isLarge) return settle({ ...composer, editor: insertAtom(composer.editor, { kind: 'paste', text }) }, context);
  return settle({ ...composer, editor: insert(composer.editor, text) }, context);
}

/** Attaches the images of a paste that holds nothing but paths. Other files that were dropped with them stay paths. */
function withDroppedImages(editor: Editor, text: string, { imagePath }: ComposerContext): Editor | undefined {
  if (text.length > LONGEST_INLINE_TEXT || !imagePath) return undefined;
  const readings = droppedPaths(text).map((paths) => paths.map((path) => ({ path, image: imagePath(path) })));
  const files =
    readings.find((each) => each.every(({ image }) => image)) ??
    // The last reading would take a sentence that ends in a path for two paths.
    readings
      .slice(0, -1)
      .find((each) => each.some(({ image }) => image) && each.every(({ path }) => ABSOLUTE_PATH.test(path)));
  return files?.reduce((filled, { path, image }) => {
    const word = path.includes(' ') ? `"${path}"` : path;
    return insert(image ? insertAtom(filled, { kind: 'image', text: image }) : insert(filled, word), ' ');
  }, editor);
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
  return recordEdit(composer, showDraft(composer, { editor: moveTo(editor, editor.text.length), shell: false }));
}

/** As in Codex, `/vim` leads to Normal mode, and a session that begins in Vim mode starts in Insert. */
export function withVim(composer: Composer, on: boolean, mode: 'normal' | 'insert' = 'normal'): Composer {
  const vim = mode === 'insert' ? startInsert(NORMAL_VIM, composer.editor) : NORMAL_VIM;
  return settle({ ...composer, vim: on ? vim : undefined, edits: undefined });
}

/** Shows another draft, with no popup until it is edited. */
export function showDraft(composer: Composer, { editor, shell }: ComposerDraft): Composer {
  const vim = composer.vim && (composer.vim.mode === 'insert' ? startInsert(NORMAL_VIM, editor) : NORMAL_VIM);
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

export function messageOf(draft: ComposerDraft, skills: readonly Skill[]): Message {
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
