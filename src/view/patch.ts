import type { CellOf, DiffCell } from '../run/cells.js';
import { BOLD, type Line, MAGENTA, span } from '../text/line.js';
import { callHeader, callLines, callTitle, isCompact } from './call.js';
import type { ViewContext } from './context.js';
import { changeLines, changeSummary, countSpans } from './diff.js';
import { plural } from './format.js';
import { reasonLines } from './reason.js';
import { fitRows, SPACE } from './rows.js';

const DIFF_ROWS = 200;
const VERBS = { add: 'Added', delete: 'Deleted', update: 'Edited' } as const;
const WORDING = { running: 'Applying patch', completed: 'Edited', noun: 'patch' };

export function patchLines(cell: CellOf<'patch'>, view: ViewContext): Line[] {
  const { status, changes } = cell;
  const limit = view.detail === 'full' ? undefined : DIFF_ROWS;
  if (status !== 'completed') return unappliedLines(cell, limit, view);
  const only = changes.length === 1 ? changes[0] : undefined;
  const subject = only ? changeSummary(only, view) : [span(plural(changes.length, 'file')), ...countSpans(changes)];
  const header = [...callHeader(status, VERBS[only?.kind ?? 'update'], view), SPACE, ...subject];
  return callLines(cell, header, view, () => changeLines(changes, view, { limit, named: !only }));
}

export function diffCellLines({ title, changes }: DiffCell, view: ViewContext): Line[] {
  const header = [...callHeader('completed', title, view), ...countSpans(changes)];
  return fitRows([header], view.width).concat(changeLines(changes, view));
}

/** Names the files. Counts and diffs would read as changes made, so only the full view has them. */
function unappliedLines(cell: CellOf<'patch'>, limit: number | undefined, view: ViewContext): Line[] {
  const { status, changes } = cell;
  const files = view.detail === 'full' ? changes : changes.map((change) => ({ ...change, diff: undefined }));
  const header =
    status === 'failed'
      ? [span('✘ Failed to apply patch', { ...BOLD, ...MAGENTA })]
      : callHeader(status, callTitle(status, WORDING), view);
  const only = isCompact(cell, view) && files.length === 1 ? files[0] : undefined;
  if (only) header.push(SPACE, ...changeSummary(only, view));
  return callLines(cell, header, view, () => changeLines(files, view, { limit }).concat(reasonLines(cell.error, view)));
}
