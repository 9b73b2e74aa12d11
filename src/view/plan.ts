import { renderMarkdown } from '../markdown/render.js';
import type { CellOf } from '../run/cells.js';
import { BLANK, BOLD, CYAN, DIM, type Line, type Style, span } from '../text/line.js';
import { callHeader, callLines, isCompact } from './call.js';
import type { ViewContext } from './context.js';
import { markdownOptions, messageRows } from './message.js';
import { BRANCH, hanging, withGutter, wrapText } from './rows.js';
import { onPanel } from './user.js';

type Step = CellOf<'todo'>['steps'][number];

const NOTE: Style = { ...DIM, italic: true };
const STEP_STYLES: Record<Step['state'], Style> = {
  done: { ...DIM, strike: true },
  doing: { ...BOLD, ...CYAN },
  pending: DIM,
};

export function proposedPlanLines({ text }: CellOf<'plan'>, view: ViewContext): Line[] {
  const body = renderMarkdown(text, { ...markdownOptions(view), width: view.width - 4 });
  return [callHeader('completed', 'Proposed Plan', view), BLANK, ...onPanel(messageRows(body, false), view)];
}

export function todoLines(cell: CellOf<'todo'>, view: ViewContext): Line[] {
  const { note, steps } = cell;
  const header = callHeader('completed', 'Updated Plan', view);
  const done = steps.filter(({ state }) => state === 'done').length;
  if (isCompact(cell, view)) header.push(span(` ${done}/${steps.length} done`, DIM));
  const noteRows = (text: string): Line[] => wrapText(text, NOTE, view.width - 4, { first: BLANK, rest: BLANK });
  return callLines(cell, header, view, () => {
    const stepRows =
      steps.length > 0 ? steps.flatMap((step) => rowsOfStep(step, view)) : noteRows('(no steps provided)');
    return withGutter(note?.trim() ? noteRows(note.trim()).concat(stepRows) : stepRows, BRANCH);
  });
}

function rowsOfStep({ text, state }: Step, view: ViewContext): Line[] {
  // A step in progress has the same box as one that waits.
  const words = state === 'doing' && view.theme.depth === 1 ? `${text} (in progress)` : text;
  return wrapText(words, STEP_STYLES[state], view.width - 4, hanging(span(state === 'done' ? '✔ ' : '□ ')));
}
