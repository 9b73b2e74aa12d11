import { structuredPatch } from 'diff';
import { approvalDialog } from '../dialogs/approval.js';
import type { Dialog, DialogContext } from '../dialogs/dialog.js';
import { fileDiffRows, fileNameRows } from '../dialogs/file-rows.js';
import { quotedRows } from '../dialogs/foreign-text.js';
import { paragraph } from '../dialogs/panel.js';
import type { FileChange } from '../protocol/items.js';
import { type Line, PLAIN, span, YELLOW } from '../text/line.js';
import { displayPath, plural } from '../view/format.js';
import { joinBlocks } from '../view/rows.js';
import { briefCommand } from './messages.js';
import type { FileUndo, UndoPlan } from './plan.js';

/** Comparing costs the square of this. A file that differs more is only named. */
const MOST_CHANGED_LINES = 1000;

/** Shows what a plan would change, and asks. */
export function undoDialog(plan: UndoPlan): Dialog<boolean> {
  const changes = plan.files.map(asChange);
  return approvalDialog({
    title: `Undo the changes to ${plural(changes.length, 'file')}?`,
    subject: (context) =>
      joinBlocks([fileNameRows(changes, context), ...warnings(plan, context), fileDiffRows(changes, context)]),
    choices: [
      { label: 'Yes, undo them', keys: () => ['y'], value: true },
      { label: 'No, keep the files as they are', keys: () => ['n'], value: false },
    ],
    refusal: false,
  });
}

function warnings({ files, commands }: UndoPlan, context: DialogContext): Line[][] {
  const { width } = context;
  const warn = (text: string, names: readonly string[]): Line[] =>
    names.length === 0 ? [] : [...paragraph([span(text, YELLOW)], width), ...quotedRows(names, PLAIN, width)];
  const pathsOf = (test: (file: FileUndo) => unknown): string[] =>
    files.filter(test).map(({ path }) => displayPath(path, context));
  return [
    warn('These may also have written files. What they did is not undone:', commands.map(briefCommand)),
    warn(
      'It is not known whether these existed before Codex wrote them:',
      pathsOf(({ mayHaveExisted }) => mayHaveExisted),
    ),
    warn(
      'These come back as plain files. Codex did not record their permissions:',
      pathsOf(({ current }) => !current),
    ),
  ];
}

function asChange({ path, current, restored }: FileUndo): FileChange {
  if (!current) return { kind: 'add', path, diff: restored };
  if (restored === undefined) return { kind: 'delete', path, diff: current.text };
  const patch = structuredPatch('', '', current.text, restored, '', '', {
    context: 1,
    maxEditLength: MOST_CHANGED_LINES,
  });
  const hunks = patch?.hunks.map(
    ({ oldStart, newStart, lines }) => `@@ -${oldStart} +${newStart} @@\n${lines.join('\n')}\n`,
  );
  return { kind: 'update', path, diff: hunks?.join('') };
}
