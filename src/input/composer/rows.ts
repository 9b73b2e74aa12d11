import { BLANK, BOLD, CARET, CYAN, DIM, type Line, onBackground, RED, type Style, span } from '../../text/line.js';
import { panelBackground } from '../../text/theme.js';
import { truncateLine } from '../../text/truncate.js';
import { lineWidth } from '../../text/width.js';
import type { ViewContext } from '../../view/context.js';
import { boundaryAtOrAfter, boundaryAtOrBefore } from '../editor/boundaries.js';
import { editorRows, type Highlight } from '../editor/draw.js';
import { fieldLine } from '../editor/field.js';
import { selection } from '../vim/modes.js';
import { SKILL_MENTION } from './draft.js';
import { queryPattern } from './history.js';
import { syncPopup } from './popup.js';
import { popupRows } from './popup-rows.js';
import { shortcutRows } from './shortcut-rows.js';
import { type Composer, type ComposerContext, type HistorySearch, isEmpty, MARGINS } from './state.js';

export interface ComposerRoom {
  /** For the box and what is below it together. */
  readonly maxRows: number;
  readonly running: boolean;
}

export interface ComposerRows {
  readonly box: Line[];
  /** A popup, the history search or the shortcuts. It takes the footer's place. */
  readonly below?: Line[];
}

const PLACEHOLDER = 'Ask Codex to do anything';
const PADDED_ROWS = 3;
const INDENT = span('  ');
const KEY_STYLE: Style = { ...BOLD, ...CYAN };

export function composerRows(
  composer: Composer,
  context: ComposerContext,
  view: ViewContext,
  room: ComposerRoom,
): ComposerRows {
  const { width } = view;
  const roomBelow = room.maxRows - (room.maxRows > PADDED_ROWS + 1 ? PADDED_ROWS : 1);
  // Skills may have arrived since the last key.
  const below =
    roomBelow > 0 ? rowsBelow(syncPopup(composer, context), context, view, { ...room, maxRows: roomBelow }) : undefined;
  const boxRows = Math.max(1, room.maxRows - (below?.length ?? 0));
  const isPadded = boxRows >= PADDED_ROWS;
  const rows = textRows(composer, context, width - MARGINS, isPadded ? boxRows - 2 : boxRows, below?.some(hasCaret));
  const prompt = composer.shell ? span('!', { ...BOLD, fg: 9 }) : span('›', BOLD);
  const text = rows.map((row, index): Line => (index === 0 ? [prompt, span(' '), ...row] : [INDENT, ...row]));
  const background = panelBackground(view.theme);
  return {
    box: (isPadded ? [BLANK, ...text, BLANK] : text).map((row) => onBackground(row, background)),
    below: below?.map((row) => (row.length > 0 ? truncateLine([INDENT, ...row], width) : row)),
  };
}

function textRows(
  composer: Composer,
  context: ComposerContext,
  width: number,
  maxRows: number,
  hideCaret = false,
): Line[] {
  if (isEmpty(composer)) return [[...(hideCaret ? [] : [CARET]), ...truncateLine([span(PLACEHOLDER, DIM)], width)]];
  const highlights = (from: number, to: number): Highlight[] => highlightsIn(composer, context, from, to);
  return editorRows(composer.editor, { width, maxRows, hideCaret, highlights });
}

function hasCaret(row: Line): boolean {
  return row.some(({ mark }) => mark === 'caret');
}

function highlightsIn(
  { editor, vim, search, shell }: Composer,
  { commands, skills }: ComposerContext,
  from: number,
  to: number,
): Highlight[] {
  const { text } = editor;
  const mark = (pattern: RegExp, style: Style, wanted: (name?: string) => boolean): Highlight[] =>
    Array.from(text.slice(from, to).matchAll(pattern))
      .filter(([, name]) => wanted(name))
      .map(({ 0: found, index }) => ({
        from: boundaryAtOrBefore(text, from + index),
        to: boundaryAtOrAfter(text, from + index + found.length),
        style,
      }));
  if (search?.match !== undefined)
    return mark(queryPattern(search.query.text, 'g'), { ...BOLD, inverse: true }, () => true);
  const selected = vim && selection({ editor, vim });
  if (selected) return [{ ...selected, style: { inverse: true } }];
  if (shell) return [];
  return [
    ...mark(/^\/(\S+)(?= )/g, CYAN, (name) => from === 0 && commands.some((command) => command.name === name)),
    ...mark(SKILL_MENTION, CYAN, (name) => skills.some((skill) => skill.name === name)),
  ];
}

function rowsBelow(
  composer: Composer,
  { keymap }: ComposerContext,
  { width, theme }: ViewContext,
  room: ComposerRoom,
): Line[] | undefined {
  const inner = width - INDENT.text.length;
  if (composer.search) return [searchRow(composer.search, inner)];
  if (composer.popup) return popupRows(composer.popup, inner, room.maxRows, theme.screenReader);
  return composer.showsShortcuts ? shortcutRows(keymap, inner, room.running).slice(0, room.maxRows) : undefined;
}

function searchRow({ query, match }: HistorySearch, width: number): Line {
  const title = [span(width > 30 ? 'reverse-i-search: ' : '? ', DIM)];
  const field = fieldLine(query, width - lineWidth(title) - 1).map((part) => ({ ...part, style: CYAN }));
  if (match === undefined) return [...title, ...field, span(query.text ? '  no match' : '', RED)];
  return [
    ...title,
    ...field,
    span('  '),
    span('enter', KEY_STYLE),
    span(' accept · ', DIM),
    span('esc', KEY_STYLE),
    span(' cancel', DIM),
  ];
}
