import { expandAtoms } from '../editor/atoms.js';
import { type Editor, EMPTY_EDITOR } from '../editor/editor.js';
import type { Keymap } from '../keymap.js';
import type { Vim, VimMode } from '../vim/state.js';
import type { Edits } from './undo.js';

export interface Skill {
  readonly name: string;
  readonly description: string;
  readonly path: string;
}

/** What `/` and `$` offer. */
export interface Catalog {
  /** Names are without their slash. */
  readonly commands: readonly { readonly name: string; readonly description: string }[];
  readonly skills: readonly Skill[];
}

export interface ComposerContext extends Catalog {
  readonly keymap: Keymap;
  /** Of the terminal. */
  readonly width: number;
  /** Oldest first. */
  readonly history: readonly string[];
  /** The image file that a path or URL names, if it names one. */
  readonly imagePath?: (name: string) => string | undefined;
}

export interface Message {
  /** Decided by what the user saw, so a folded paste that starts with `!` or `/` is still a prompt. */
  readonly kind: 'prompt' | 'shell' | 'command';
  /** With its `!` or `/`, and with pastes in full. */
  readonly text: string;
  readonly images: readonly string[];
  readonly skills: readonly { readonly name: string; readonly path: string }[];
}

export type Intent =
  | { readonly type: 'submit' | 'queue'; readonly message: Message }
  /** The draft was cleared, and belongs in history. */
  | { readonly type: 'remember'; readonly text: string }
  | { readonly type: 'unhandled' };

export interface ComposerStep {
  readonly composer: Composer;
  readonly intent?: Intent;
}

export interface ComposerDraft {
  readonly editor: Editor;
  /** The draft is a shell command. Its `!` is the prompt, and is not in the editor. */
  readonly shell: boolean;
}

export interface Completion {
  readonly label: string;
  readonly description: string;
  /** Offsets in `label` of the characters that match the query. */
  readonly matched: readonly number[];
}

/** Completions for the word from `start` to `end`, which is a sigil and then `query`. */
export interface Popup {
  readonly sigil: string;
  readonly query: string;
  readonly start: number;
  readonly end: number;
  readonly choices: readonly Completion[];
  readonly selected: number;
  /** The files that match this query have not come yet. */
  readonly loading: boolean;
}

export interface HistorySearch {
  readonly query: Editor;
  /** The draft to go back to. */
  readonly original: ComposerDraft;
  /** The index in history of the match on show. */
  readonly match?: number;
}

export interface Composer extends ComposerDraft {
  readonly vim?: Vim;
  readonly edits?: Edits;
  readonly popup?: Popup;
  /** The word whose popup was closed. It stays closed until the word changes. */
  readonly dismissed?: string;
  readonly search?: HistorySearch;
  readonly showsShortcuts?: boolean;
  /** The history entry on show: its index, and the editor's text before any edit. */
  readonly recalled?: { readonly index: number; readonly text: string };
  /** Recent drafts that had placeholders, which history's plain text cannot bring back. */
  readonly sent: readonly { readonly text: string; readonly draft: ComposerDraft }[];
}

export const EMPTY_COMPOSER: Composer = { editor: EMPTY_EDITOR, shell: false, sent: [] };

/** Columns that the prompt, and the caret at the end of a full row, take from the text. */
export const MARGINS = 3;

/** The whole draft as plain text. */
export function draftText({ editor, shell }: ComposerDraft): string {
  return (shell ? '!' : '') + expandAtoms(editor.text, editor.atoms);
}

export function isEmpty({ editor, shell }: Composer): boolean {
  return editor.text === '' && !shell;
}

export function vimMode({ vim }: Composer): VimMode | undefined {
  return vim?.mode;
}

export function isTyping({ vim }: Composer): boolean {
  return !vim || vim.mode === 'insert';
}
