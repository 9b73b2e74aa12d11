import type { Dialog, DialogContext } from '../dialogs/dialog.js';
import { formatAge, STATE_COLUMNS, STATES } from '../export/run-rows.js';
import { type Editor, EMPTY_EDITOR } from '../input/editor/editor.js';
import { fieldLine, updateField } from '../input/editor/field.js';
import { actionFor, keyHint } from '../input/keymap.js';
import { BLANK, BOLD, CARET, CYAN, DIM, type Line, MAGENTA, type Style, span, YELLOW } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import { formatElapsed, homePath, shortFolder } from '../view/format.js';
import { firstLine } from '../view/rows.js';
import { type BoardRow, isActive, type RowState } from './row.js';
import type { BoardRuns } from './runs.js';

export type BoardAction = 'open' | 'answer' | 'stop' | 'new' | 'leave';

/** Where the user is on the board. It is kept while they look at a run. */
export interface BoardPlace {
  query: Editor;
  index: number;
  /** The cursor stays on its run as others come and go. */
  key?: string;
  /** Shown in place of the hints until the next key. */
  note?: string;
}

export interface Board {
  readonly runs: Pick<BoardRuns, 'length' | 'isComplete' | 'indexOf' | 'slice' | 'filter'>;
  readonly place: BoardPlace;
  readonly title: string;
  /** The thread that the session has on screen. */
  readonly currentId?: string;
  /** What Esc does. */
  readonly leave: string;
  act(action: BoardAction, row: BoardRow | undefined): void;
}

/** The title, the filter, the hints and a blank row on each side of the list. */
const FRAME_ROWS = 5;
const ROWS_A_RUN = 2;
const LONGEST_TEXT = 400;
const ACTION_KEYS = new Map<string, BoardAction>([
  ['tab', 'answer'],
  ['ctrl-x', 'stop'],
  ['ctrl-n', 'new'],
  ['ctrl-c', 'leave'],
]);
const LABELS: Record<RowState, readonly [string, Style]> = {
  ...STATES,
  needsYou: ['Needs you', { ...MAGENTA, ...BOLD }],
  idle: ['Idle', DIM],
  reading: ['…', DIM],
};

export function labelOf({ state }: BoardRow): string {
  return LABELS[state][0];
}

/** One live list of every run. It never has a result: `act` is told what the user wants, and the board stays open. */
export function boardDialog(board: Board): Dialog<never> {
  const { runs, place } = board;
  return {
    takesText: true,
    rows: (context) => boardRows(board, context).map((row) => truncateLine(row, context.width)),
    handle(input, context) {
      const key = input.type === 'key' && input.text === undefined ? input.key : '';
      const listAction = actionFor(context.keymap, 'list', key);
      const index = cursorOf(board);
      const leaves = listAction === 'cancel' && place.query.text === '';
      const action = ACTION_KEYS.get(key) ?? (listAction === 'accept' ? 'open' : leaves ? 'leave' : undefined);
      const page = pageSize(context);
      const steps = {
        move_up: -1,
        move_down: 1,
        page_up: -page,
        page_down: page,
        jump_top: -index,
        jump_bottom: runs.length,
      };
      const step = (steps as Record<string, number | undefined>)[listAction ?? ''];
      place.note = undefined;
      if (action) board.act(action, runs.slice(index, index + 1)[0]);
      else if (step !== undefined) {
        place.index = Math.max(0, Math.min(runs.length - 1, index + step));
        place.key = runs.slice(place.index, place.index + 1)[0]?.key;
      } else {
        const query = listAction === 'cancel' ? EMPTY_EDITOR : updateField(place.query, input, context.keymap);
        Object.assign(place, query.text === place.query.text ? { query } : { query, index: 0, key: undefined });
        runs.filter(query.text);
      }
      return this;
    },
  };
}

function cursorOf({ runs, place }: Board): number {
  const found = runs.indexOf(place.key);
  return found === -1 ? Math.max(0, Math.min(place.index, runs.length - 1)) : found;
}

function pageSize({ height }: DialogContext): number {
  return Math.max(1, Math.floor((height - FRAME_ROWS) / ROWS_A_RUN));
}

function boardRows(board: Board, context: DialogContext): Line[] {
  const { runs, place, title } = board;
  const cursor = cursorOf(board);
  const page = pageSize(context);
  const top = cursor - (cursor % page);
  const shown = runs.slice(top, top + page);
  const list = shown.flatMap((row, index) => runLines(row, top + index === cursor, board, context));
  if (context.height < FRAME_ROWS + ROWS_A_RUN) return list.slice(0, context.height);
  const { text } = place.query;
  const none = !runs.isComplete
    ? 'Looking…'
    : text
      ? 'No run has those words.'
      : 'No runs yet. One that starts will show here.';
  const count = runs.length > 0 ? ` (${cursor + 1}/${runs.length}${runs.isComplete ? '' : '+'})` : '';
  const foot = place.note ? span(place.note, YELLOW) : span(hints(board, shown[cursor - top], context), DIM);
  return [
    [span(`  ${title}`, BOLD), span(count, DIM)],
    [span('  '), ...(text ? fieldLine(place.query, context.width - 4) : [CARET, span('Type to filter', DIM)])],
    BLANK,
    ...(list.length > 0 ? list : [[span(`  ${none}`, DIM)]]),
    BLANK,
    [span('  '), foot],
  ];
}

/** Its state, name, folder and branch; under them, how long its last turn has taken and what it is doing. */
function runLines(row: BoardRow, isChosen: boolean, { currentId }: Board, { width, home }: DialogContext): Line[] {
  const { state, name, prompt, cwd, branch, elapsedMs, heardAt, activity, depth } = row;
  const [label, style] = LABELS[state];
  const idleMs = Date.now() - heardAt;
  const age =
    state === 'needsYou' || (state === 'working' && idleMs < 60_000)
      ? undefined
      : `${isActive(row) || state === 'killed' ? 'last heard ' : ''}${formatAge(idleMs)}`;
  const folder = depth > 0 || !cwd ? '' : shortFolder(homePath(cwd, home), Math.floor(width / 4));
  const title = row.parentId !== undefined && depth === 0 ? `(sub-agent ${name ?? ''})` : name;
  const indent = '  '.repeat(depth);
  const brief = (text = ''): string => firstLine(text.slice(0, LONGEST_TEXT));
  return [
    [
      span(isChosen ? '› ' : '  ', { ...CYAN, ...BOLD }),
      span(label.padEnd(STATE_COLUMNS), style),
      span(depth > 0 ? `${indent.slice(2)}↳ ` : '', DIM),
      span(folder, CYAN),
      span(folder && `${branch ? ` (${branch})` : ''}  `, DIM),
      span(title ? `${title}  ` : '', BOLD),
      span(row.key === currentId ? '(current) ' : '', DIM),
      span(brief(prompt)),
    ],
    [
      span(`  ${(elapsedMs === undefined ? '' : `${formatElapsed(elapsedMs)} `).padEnd(STATE_COLUMNS)}${indent}`, DIM),
      span([age, brief(activity)].filter(Boolean).join(' · '), DIM),
    ],
  ];
}

function hints({ leave, place }: Board, row: BoardRow | undefined, { keymap }: DialogContext): string {
  const [accept, cancel] = [keyHint(keymap, 'list', 'accept'), keyHint(keymap, 'list', 'cancel')];
  return [
    row && accept && `${accept} to open`,
    row?.state === 'needsYou' && 'tab to answer',
    row?.isLoaded && isActive(row) && 'ctrl+x to stop',
    'ctrl+n new task',
    cancel && `${cancel} to ${place.query.text ? 'clear' : leave}`,
  ]
    .filter(Boolean)
    .join(' · ');
}
