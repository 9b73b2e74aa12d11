import type { FileChange } from '../protocol/items.js';
import { BOLD, DIM, type Line, span } from '../text/line.js';
import { revealHidden } from '../text/sanitize.js';
import { splitLine } from '../text/wrap.js';
import type { ViewContext } from '../view/context.js';
import { changeLines, changeSummary } from '../view/diff.js';
import { joinBlocks } from '../view/rows.js';
import { exactRows, revealName } from './foreign-text.js';

// A diff alone does not tell a file that is deleted from one that is emptied.
const VERBS = { add: 'Add ', delete: 'Delete ', update: 'Edit ' } as const;
/** Without it, the wrapped part of a line could pass for a row of the dialog. */
const DIFF_GUTTER = span('  │', DIM);

/** What happens to each file, and its name. */
export function fileNameRows(changes: readonly FileChange[], view: ViewContext): Line[] {
  return changes.flatMap((change) => {
    const { kind, path, movedTo } = change;
    const named = { ...change, path: revealName(path), movedTo: movedTo && revealName(movedTo) };
    return exactRows([span(VERBS[kind], BOLD), ...changeSummary(named, view)], view.width);
  });
}

/** Each file's name over its whole diff. */
export function fileDiffRows(changes: readonly FileChange[], view: ViewContext): Line[] {
  const width = view.width - DIFF_GUTTER.text.length;
  const blocks = changes.map((change) => {
    const diff = change.diff && revealHidden(change.diff.replaceAll('\r\n', '\n'));
    const rows = changeLines([{ ...change, diff }], { ...view, width }, { named: false });
    const quoted = rows.flatMap((row) => splitLine(row, width)).map((row) => [DIFF_GUTTER, ...row]);
    return [...fileNameRows([change], view), ...quoted];
  });
  return joinBlocks(blocks);
}
