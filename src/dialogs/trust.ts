import { BLANK, BOLD, type Line, span, YELLOW } from '../text/line.js';
import { revealHidden } from '../text/sanitize.js';
import { mapResult } from './chain.js';
import type { Dialog, DialogContext } from './dialog.js';
import { paragraph } from './panel.js';
import { selectDialog } from './select.js';

interface Folder {
  readonly cwd: string;
  /** What a yes would trust: the repository's root, or else `cwd`. */
  readonly root: string;
}

const QUESTION =
  'Do you trust the contents of this directory? Working with untrusted contents comes with higher risk of prompt ' +
  'injection. Trusting the directory allows project-local config, hooks, and exec policies to load.';
const SUBDIRECTORY = 'Note: You’re in a subdirectory of a Git project. Trusting will apply to the repository root:';

export function trustDialog(folder: Folder, leave: 'quit' | 'stay' = 'quit'): Dialog<boolean> {
  const choices = [
    { label: 'Yes, continue', value: true, keys: () => ['y'], lasting: true },
    { label: `No, ${leave}`, value: false, keys: () => ['n'] },
  ];
  return mapResult(selectDialog({ title: (context) => trustRows(folder, context), choices, leave }), Boolean);
}

function trustRows({ cwd, root }: Folder, { width }: DialogContext): Line[] {
  const note = [span(`${SUBDIRECTORY} ${revealHidden(root)}`, YELLOW)];
  return [
    ...paragraph([span('You are in ', BOLD), span(revealHidden(cwd))], width, [span('> ')]),
    BLANK,
    ...(root === cwd ? [] : [...paragraph(note, width), BLANK]),
    ...paragraph([span(QUESTION)], width),
    BLANK,
  ];
}
