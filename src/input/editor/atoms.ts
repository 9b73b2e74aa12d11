/** A large paste, or the path of an image, that shows as a placeholder. */
export interface Atom {
  readonly kind: 'paste' | 'image';
  readonly text: string;
}

/**
 * In the buffer an atom is one reserved code point, which Unicode never joins to a neighbour. So every motion, cut,
 * yank and undo treats it as a whole without knowing of it.
 */
export type Atoms = ReadonlyMap<string, Atom>;

export const ATOM = /[\u{e0200}-\u{e0fff}]/gu;
const FIRST_ATOM = 0xe0200;
const LAST_ATOM = 0xe0fff;

const lengths = new WeakMap<Atom, number>();

export function freeAtomCharacter(atoms: Atoms): string | undefined {
  for (let code = FIRST_ATOM; code <= LAST_ATOM; code++) {
    const character = String.fromCodePoint(code);
    if (!atoms.has(character)) return character;
  }
  return undefined;
}

export function isAtomAt(text: string, at: number): boolean {
  const code = text.codePointAt(at) ?? 0;
  return code >= FIRST_ATOM && code <= LAST_ATOM;
}

export function withoutAtoms(text: string): string {
  return text.replace(ATOM, '');
}

/** The placeholder of each atom in `text`, in order. Images are numbered, and so are pastes that would read alike. */
export function atomLabels(text: string, atoms: Atoms): Map<string, string> {
  const labels = new Map<string, string>();
  const counts = new Map<string, number>();
  for (const character of new Set(atoms.size > 0 ? text.match(ATOM) : [])) {
    const atom = atoms.get(character);
    if (!atom) continue;
    const name = atom.kind === 'image' ? 'Image' : `[Pasted Content ${lengthOf(atom)} chars]`;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    labels.set(character, atom.kind === 'image' ? `[Image #${count}]` : count > 1 ? `${name} #${count}` : name);
  }
  return labels;
}

/** Pastes in full, and images by their placeholders. */
export function expandAtoms(text: string, atoms: Atoms): string {
  const labels = atomLabels(text, atoms);
  return text.replace(ATOM, (character) => {
    const atom = atoms.get(character);
    return atom?.kind === 'paste' ? atom.text : (labels.get(character) ?? '');
  });
}

export function countCodePoints(text: string): number {
  return text.replace(/[\ud800-\udbff](?=[\udc00-\udfff])/g, '').length;
}

function lengthOf(atom: Atom): number {
  const length = lengths.get(atom) ?? countCodePoints(atom.text);
  lengths.set(atom, length);
  return length;
}
