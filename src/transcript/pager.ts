import type { DialogContext } from '../dialogs/dialog.js';
import { type Editor, EMPTY_EDITOR } from '../input/editor/editor.js';
import { fieldLine, updateField } from '../input/editor/field.js';
import type { Input } from '../input/input.js';
import { actionFor, type KeyAction } from '../input/keymap.js';
import { type Line, span } from '../text/line.js';
import { framed, searchStatus } from './frame.js';
import { markedLines } from './marks.js';
import { goToMatch, jumpTo, type Move, scroll, stepCursor } from './moves.js';
import type { Content } from './sheet.js';
import { commandOf, outputOf } from './source-text.js';
import { percentOf, TOP, type Viewport, viewportOf } from './viewport.js';

export interface Pager extends Move {
  readonly title: string;
  /** The search in force, or empty. */
  readonly query: string;
  /** The search being typed. */
  readonly field?: Editor;
}

/** What the pager asks of its owner. `what` names the copied thing: `command` or `output`. */
export type PagerIntent =
  { readonly type: 'close' } | { readonly type: 'copy'; readonly what: string; readonly text: string };

export interface PagerStep {
  readonly pager: Pager;
  readonly intent?: PagerIntent;
}

type MoveAction = Exclude<KeyAction<'pager'>, 'close' | 'close_transcript' | 'search' | 'copy_command' | 'copy_output'>;

const MOVES: Record<MoveAction, (viewport: Viewport, pager: Pager) => Move> = {
  scroll_up: (viewport) => scroll(viewport, -1),
  scroll_down: (viewport) => scroll(viewport, 1),
  page_up: (viewport) => scroll(viewport, -viewport.height),
  page_down: (viewport) => scroll(viewport, viewport.height),
  half_page_up: (viewport) => scroll(viewport, -Math.ceil(viewport.height / 2)),
  half_page_down: (viewport) => scroll(viewport, Math.ceil(viewport.height / 2)),
  jump_top: () => ({ top: TOP, cursor: undefined, hit: undefined }),
  jump_bottom: () => ({ top: undefined, cursor: undefined, hit: undefined }),
  next_match: (viewport, { query, hit }) => goToMatch(viewport, query, hit, 1),
  previous_match: (viewport, { query, hit }) => goToMatch(viewport, query, hit, -1),
  next_failure: (viewport) => jumpTo(viewport, 'failure', 1),
  previous_failure: (viewport) => jumpTo(viewport, 'failure', -1),
  next_prompt: (viewport) => jumpTo(viewport, 'prompt', 1),
  previous_prompt: (viewport) => jumpTo(viewport, 'prompt', -1),
  next_patch: (viewport) => jumpTo(viewport, 'patch', 1),
  previous_patch: (viewport) => jumpTo(viewport, 'patch', -1),
  next_cell: (viewport) => stepCursor(viewport, 1),
  previous_cell: (viewport) => stepCursor(viewport, -1),
};

export function openPager({ title = 'Transcript', at }: { title?: string; at?: 'top' | 'bottom' } = {}): Pager {
  return { title, query: '', top: at === 'top' ? TOP : undefined };
}

/** Exactly `context.height` rows, none wider than the width. */
export function pagerRows(pager: Pager, content: Content, context: DialogContext): Line[] {
  const viewport = viewportOf(pager, content, context);
  const body = markedLines(viewport, pager.field?.text ?? pager.query, pager.field ? undefined : pager.hit);
  return framed(body, { title: pager.title, percent: percentOf(viewport), status: statusOf(pager, context) }, context);
}

export function updatePager(previous: Pager, input: Input, content: Content, context: DialogContext): PagerStep {
  const pager = { ...previous, notice: undefined };
  const viewport = viewportOf(pager, content, context);
  if (pager.field) return { pager: { ...pager, ...editSearch(pager, pager.field, input, viewport, context) } };
  if (input.type === 'paste') return { pager };
  const action = actionFor(context.keymap, 'pager', input.key);
  switch (action) {
    case undefined:
      if (input.key !== 'esc') return { pager };
      return pager.query ? { pager: { ...pager, query: '', hit: undefined } } : { pager, intent: { type: 'close' } };
    case 'close':
    case 'close_transcript':
      return { pager, intent: { type: 'close' } };
    case 'search':
      return { pager: { ...pager, field: EMPTY_EDITOR } };
    case 'copy_command':
      return copy(pager, 'command', viewport.cursor && commandOf(viewport.cursor.section.subject));
    case 'copy_output':
      return copy(pager, 'output', viewport.cursor && outputOf(viewport.cursor.section.subject));
    default:
      return { pager: { ...pager, ...MOVES[action](viewport, pager) } };
  }
}

/** Shows `text` in the last row until the next key. */
export function withPagerNotice(pager: Pager, text: string): Pager {
  return { ...pager, notice: text };
}

function editSearch(
  pager: Pager,
  field: Editor,
  input: Input,
  viewport: Viewport,
  context: DialogContext,
): Partial<Pager> {
  const key = input.type === 'key' ? input.key : undefined;
  if (key === 'esc' || key === 'ctrl-c' || (key === 'backspace' && field.text === '')) return { field: undefined };
  if (key !== 'enter') return { field: updateField(field, input, context.keymap) };
  const query = field.text || pager.query;
  return { field: undefined, query, ...goToMatch(viewport, query, field.text ? undefined : pager.hit, 1) };
}

function copy(pager: Pager, what: string, text: string | undefined): PagerStep {
  if (!text) return { pager: withPagerNotice(pager, `No ${what} at the cursor`) };
  return { pager, intent: { type: 'copy', what, text } };
}

function statusOf({ field, notice, query }: Pager, context: DialogContext): Line | undefined {
  if (field) return [span(' /'), ...fieldLine(field, context.width - 2)];
  if (notice) return [span(` ${notice}`)];
  return query ? searchStatus(query, context) : undefined;
}
