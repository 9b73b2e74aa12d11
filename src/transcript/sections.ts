import { renderMarkdown } from '../markdown/render.js';
import type { Cell, CellOf, CommandCell } from '../run/cells.js';
import { durationOf } from '../run/duration.js';
import { NO_OUTPUT, outputText } from '../run/output.js';
import { BLANK, DIM, type Line, span } from '../text/line.js';
import { splitLine } from '../text/wrap.js';
import { transcriptLines } from '../view/cell.js';
import { fullOutputLines, promptLines, resultLine } from '../view/command-transcript.js';
import type { ViewContext } from '../view/context.js';
import { changeLines, countSpans } from '../view/diff.js';
import { formatDuration } from '../view/format.js';
import { markdownOptions, messageRows } from '../view/message.js';
import { PIECE_LENGTH, splitMarkdown, splitText } from './pieces.js';

/** The unit that the pager draws: a whole cell, one call of an explore cell, one file of a diff, or a piece of something long. */
export interface Section {
  /** The cell or call that it belongs to, which the cursor picks and the copy keys copy. */
  readonly subject: Cell;
  /** The subject with only this section's part of its text. */
  readonly excerpt: Cell;
  /** It is its subject's first, and begins with the gap row. */
  readonly opens: boolean;
  lines(view: ViewContext): readonly Line[];
}

type Part = readonly [excerpt: Cell, draw: (view: ViewContext) => Line[]];

const CELLS_KEPT = 2000;
let kept = new WeakMap<Cell, readonly Section[]>();
let keptCount = 0;

/** Cheap: nothing is drawn until a section's lines are asked for. */
export function sectionsOf(cell: Cell): readonly Section[] {
  let sections = kept.get(cell);
  if (!sections) {
    if (++keptCount % CELLS_KEPT === 0) kept = new WeakMap();
    sections = cell.kind === 'diff' ? diffSections(cell) : subjectsOf(cell).flatMap(subjectSections);
    kept.set(cell, sections);
  }
  return sections;
}

export function subjectsOf(cell: Cell): readonly Cell[] {
  return cell.kind === 'explore' ? cell.calls : [cell];
}

function subjectSections(subject: Cell): Section[] {
  return partsOf(subject).map((part, index) => createSection(subject, part, index === 0));
}

/** Each file is a subject of its own, to jump to and to copy. */
function diffSections(cell: CellOf<'diff'>): Section[] {
  const bare = { ...cell, changes: [] };
  const heading = (view: ViewContext): Line[] => [transcriptLines(bare, view).flat().concat(countSpans(cell.changes))];
  const files = cell.changes.map((change) => {
    const file = { ...cell, changes: [change] };
    return createSection(file, [file, (view) => changeLines(file.changes, view)], true);
  });
  return [createSection(bare, [bare, heading], true), ...files];
}

function partsOf(cell: Cell): Part[] {
  if (cell.kind === 'command' && cell.output.head.length > PIECE_LENGTH) return commandParts(cell);
  if (cell.kind === 'message' && cell.text.length > PIECE_LENGTH) return messageParts(cell);
  return [[cell, (view) => transcriptLines(cell, view)]];
}

function commandParts(cell: CommandCell): Part[] {
  const bare = { ...cell, command: '', output: NO_OUTPUT };
  const output = splitText(outputText(cell.output)).map(
    (head): Part => [{ ...bare, output: { ...NO_OUTPUT, head } }, (view) => fullOutputLines(head, view)],
  );
  return [
    [{ ...cell, output: NO_OUTPUT }, (view) => promptLines(cell, view)],
    ...output,
    [bare, () => (cell.status === 'running' ? [] : [resultLine(cell)])],
  ];
}

function messageParts(cell: CellOf<'message'>): Part[] {
  return splitMarkdown(cell.text).map(({ text, midFence }, index) => [
    { ...cell, text },
    (view) => {
      const rows = messageRows(renderMarkdown(text, markdownOptions(view)), index === 0);
      return index === 0 || midFence ? rows : [BLANK, ...rows];
    },
  ]);
}

function createSection(subject: Cell, [excerpt, draw]: Part, opens: boolean): Section {
  let drawn: { readonly view: ViewContext; readonly lines: readonly Line[] } | undefined;
  const lines = (view: ViewContext): readonly Line[] => {
    if (!drawn || !looksAlike(drawn.view, view)) {
      const rows = draw(view).flatMap((row) => splitLine(row, view.width));
      drawn = { view, lines: opens && rows.length > 0 ? [gapLine(subject, view.width), ...rows] : rows };
    }
    return drawn.lines;
  };
  return { subject, excerpt, opens, lines };
}

function looksAlike(a: ViewContext, b: ViewContext): boolean {
  return a.width === b.width && a.theme === b.theme && a.cwd === b.cwd;
}

/** The blank row above a cell holds its start time, so that the cell's own rows stay as Codex draws them. */
function gapLine(cell: Cell, width: number): Line {
  // A prompt or a notice happens at one moment, but a call's end says nothing of its start.
  const at = 'status' in cell ? cell.startedAt : (cell.startedAt ?? cell.endedAt);
  if (at === undefined) return BLANK;
  const clock = new Date(at).toTimeString().slice(0, 8);
  const took = cell.kind === 'command' ? undefined : durationOf(cell);
  const stamp = took === undefined ? clock : `${clock} • ${formatDuration(took)}`;
  return stamp.length > width ? BLANK : [span(stamp.padStart(width), DIM)];
}
