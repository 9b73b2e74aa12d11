import { sanitizeBlock } from '../../text/sanitize.js';
import { type Atom, type Atoms, freeAtomCharacter, withoutAtoms } from './atoms.js';
import { boundaryAtOrAfter } from './boundaries.js';

/** A text buffer. `cursor` is an offset into `text`, always between two graphemes. */
export interface Editor {
  readonly text: string;
  readonly cursor: number;
  /** The column that moving up and down aims for. */
  readonly goal?: number;
  /** What was last cut or yanked, for Emacs keys and Vim alike. */
  readonly killed: { readonly text: string; readonly linewise: boolean };
  readonly atoms: Atoms;
}

export const EMPTY_EDITOR: Editor = { text: '', cursor: 0, killed: { text: '', linewise: false }, atoms: new Map() };

export function editorOf(text: string): Editor {
  return insert(EMPTY_EDITOR, text);
}

export function moveTo(editor: Editor, cursor: number, goal?: number): Editor {
  return { ...editor, cursor, goal };
}

/** Types foreign text at the caret. */
export function insert(editor: Editor, text: string): Editor {
  return replace(editor, editor.cursor, editor.cursor, withoutAtoms(sanitizeBlock(text)));
}

export function insertAtom(editor: Editor, atom: Atom): Editor {
  const character = freeAtomCharacter(editor.atoms);
  if (!character) return insert(editor, atom.text);
  const atoms = new Map(editor.atoms).set(character, atom);
  return replace({ ...editor, atoms }, editor.cursor, editor.cursor, character);
}

/** Leaves the caret after the new text, or after the grapheme that the edit has fused there. */
export function replace(editor: Editor, from: number, to: number, replacement: string): Editor {
  const text = editor.text.slice(0, from) + replacement + editor.text.slice(to);
  return { ...editor, text, cursor: boundaryAtOrAfter(text, from + replacement.length), goal: undefined };
}

export function kill(editor: Editor, from: number, to: number): Editor {
  if (from === to) return editor;
  return { ...replace(editor, from, to, ''), killed: { text: editor.text.slice(from, to), linewise: false } };
}

/** Empties the buffer. The kill buffer lives on, with the atoms that it holds. */
export function clear({ killed, atoms }: Editor): Editor {
  return {
    ...EMPTY_EDITOR,
    killed,
    atoms: new Map([...atoms].filter(([character]) => killed.text.includes(character))),
  };
}
