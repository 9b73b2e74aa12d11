import type { Editor } from '../editor/editor.js';
import type { Key } from '../editor/emacs.js';
import type { KeyAction } from '../keymap.js';

export type VimMode = 'normal' | 'insert' | 'visual' | 'visualLine';

export type Action = KeyAction<'vim_normal'>;

export interface Motion {
  readonly type: 'motion';
  readonly action: Action;
  /** What `f` and its kin look for. */
  readonly character?: string;
}

export interface TextObject {
  readonly type: 'object';
  readonly name: Exclude<KeyAction<'vim_text_object'>, 'cancel'>;
  readonly around: boolean;
}

/** What an operator acts on. `characters` may cross lines, as a selection does. */
export type Target = Motion | TextObject | { readonly type: 'lines' } | { readonly type: 'characters' };

/** One whole command, such as `2dw`. Without an action it only moves, or extends the selection. */
export interface Command {
  readonly action?: Action;
  readonly target?: Target;
  readonly count?: number;
  /** What `r` puts. */
  readonly character?: string;
  /** What was typed in the Insert mode that it began. */
  readonly typed?: string;
}

/** From `from` up to `to`. Whole lines do not include their last line break. */
export interface Range {
  readonly from: number;
  readonly to: number;
  readonly linewise?: boolean;
}

export interface Vim {
  readonly mode: VimMode;
  /** The keys of an unfinished command. */
  readonly pending: readonly Key[];
  /** The end of the selection that stays put. */
  readonly anchor: number;
  readonly undo: readonly Editor[];
  readonly redo: readonly Editor[];
  readonly lastFind?: Motion;
  readonly lastChange?: Command;
  /** The buffer as it was when Insert mode began. */
  readonly beforeTyping?: Editor;
}

export interface VimBuffer {
  readonly editor: Editor;
  readonly vim: Vim;
}

export const NORMAL_VIM: Vim = { mode: 'normal', pending: [], anchor: 0, undo: [], redo: [] };
