import { withoutAtoms } from '../editor/atoms.js';
import type { Composer, ComposerDraft } from './state.js';

const UNDO_DEPTH = 200;

/** The drafts that undo and redo lead to, outside Vim mode. The nearest is last. */
export interface Edits {
  readonly undo: readonly ComposerDraft[];
  readonly redo: readonly ComposerDraft[];
  /** Where the last edit left the caret, if it was one of a run that is undone as a whole. */
  readonly run?: { readonly kind: RunKind; readonly cursor: number };
}

export type RunKind = 'typing' | 'erasing';

/** Lets undo lead back from `after` to `before`. Typing is taken back a word at a time. */
export function recordEdit(before: Composer, after: Composer, kind?: RunKind): Composer {
  // A search shows one entry after another, but only the one that is accepted is an edit.
  const { editor, shell } = before.search?.original ?? before;
  const isSame =
    editor.text === after.editor.text && editor.atoms.size === after.editor.atoms.size && shell === after.shell;
  if (isSame || after.search || after.vim)
    return after.edits === before.edits ? after : { ...after, edits: before.edits };
  const { undo = [], run } = before.edits ?? {};
  const startsWord = kind === 'typing' && /^\s\S/.test(after.editor.text.slice(editor.cursor - 1, editor.cursor + 1));
  const continues = kind && run?.kind === kind && run.cursor === editor.cursor && !startsWord;
  const edits: Edits = {
    undo: continues ? undo : [...undo.slice(1 - UNDO_DEPTH), { editor, shell }],
    redo: [],
    run: kind && { kind, cursor: after.editor.cursor },
  };
  return { ...after, edits };
}

export function stepThroughEdits(composer: Composer, way: 'undo' | 'redo'): Composer {
  const { editor, shell, edits } = composer;
  const draft = edits?.[way].at(-1);
  if (!edits || !draft) return composer;
  const [from, to] = [edits[way].slice(0, -1), [...edits[way === 'undo' ? 'redo' : 'undo'], { editor, shell }]];
  // What was cut can still be put back, unless it holds a placeholder that the other draft does not know.
  const { killed } = withoutAtoms(editor.killed.text) === editor.killed.text ? editor : draft.editor;
  return {
    ...composer,
    ...draft,
    editor: { ...draft.editor, killed },
    edits: way === 'undo' ? { undo: from, redo: to } : { undo: to, redo: from },
  };
}
