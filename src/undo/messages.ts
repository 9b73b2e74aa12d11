import type { ViewContext } from '../view/context.js';
import { displayPath } from '../view/format.js';
import { firstLine, shorten } from '../view/rows.js';
import type { UndoFailure } from './apply.js';
import type { FileUndo, UndoPlan } from './plan.js';

const LONGEST_COMMAND = 200;

/** Tells the model what was undone. Names are quoted, so that none can add a sentence in the user's voice. */
export function messageForModel({ files, commands }: UndoPlan, cwd: string): string {
  const undone = files.map((file) => `- ${JSON.stringify(displayPath(file.path, { cwd }))} ${outcomeOf(file)}`);
  const kept = commands.map((command) => `- ${JSON.stringify(briefCommand(command))}`);
  return [
    'The user undid recent patches. Read these files again before you rely on them, and do not redo the changes unasked:',
    ...undone,
    ...(kept.length > 0 ? ['Whatever these commands and tools changed was not undone:', ...kept] : []),
  ].join('\n');
}

/** Tells the user why nothing was undone, with a line for each file. */
export function failureText({ conflicts, damaged = [] }: UndoFailure, view: Pick<ViewContext, 'cwd' | 'home'>): string {
  const heading = damaged.length > 0 ? 'The undo failed part of the way.' : 'Nothing was undone.';
  const lines = [...conflicts, ...damaged].map(({ path, problem }) => `${displayPath(path, view)} ${problem}.`);
  return [heading, ...lines].join('\n');
}

export function briefCommand(command: string): string {
  return shorten(firstLine(command), LONGEST_COMMAND);
}

function outcomeOf({ current, restored }: FileUndo): string {
  if (restored === undefined) return 'was deleted';
  return current ? 'no longer has the changes' : 'exists again';
}
