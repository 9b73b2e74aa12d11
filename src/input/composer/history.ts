import { nextBoundary } from '../editor/boundaries.js';
import { clear, EMPTY_EDITOR, moveTo } from '../editor/editor.js';
import { updateField } from '../editor/field.js';
import type { Input } from '../input.js';
import { actionFor } from '../keymap.js';
import { insertFolded, showDraft } from './draft.js';
import { type Composer, type ComposerContext, type ComposerDraft, type HistorySearch, isEmpty } from './state.js';

const REMEMBERED_DRAFTS = 10;

/** Empties the composer, keeping the draft's placeholders for when history recalls it as `text`. */
export function retire(composer: Composer, text: string): Composer {
  const { editor, shell } = composer;
  const sent =
    editor.atoms.size > 0
      ? [...composer.sent.slice(1 - REMEMBERED_DRAFTS), { text, draft: { editor, shell } }]
      : composer.sent;
  return showDraft({ ...composer, sent }, { editor: clear(editor), shell: false });
}

/** An older or newer entry, if the draft is empty or is an unedited entry with the caret at either end. */
export function recall(composer: Composer, history: readonly string[], step: -1 | 1): Composer | undefined {
  const { editor, recalled, vim } = composer;
  const end = vim?.mode === 'normal' ? nextBoundary(editor.text, editor.cursor) : editor.cursor;
  const isBrowsing = recalled?.text === editor.text && (editor.cursor === 0 || end === editor.text.length);
  if (!isBrowsing && !(isEmpty(composer) && step < 0)) return undefined;
  const from = isBrowsing ? recalled.index : history.length;
  let index = from + step;
  while (history[index] !== undefined && history[index] === history[from]) index += step;
  if (index < 0) return undefined;
  const shown = showDraft(composer, entryDraft(composer, history[index] ?? ''));
  return index < history.length ? { ...shown, recalled: { index, text: shown.editor.text } } : shown;
}

export function startSearch(composer: Composer): Composer {
  const { editor, shell } = composer;
  return { ...composer, popup: undefined, search: { query: EMPTY_EDITOR, original: { editor, shell } } };
}

export function updateSearch(
  composer: Composer,
  search: HistorySearch,
  input: Input,
  { keymap, history }: ComposerContext,
): Composer {
  const key = input.type === 'key' ? input.key : '';
  const action = actionFor(keymap, 'composer', key);
  if (key === 'esc' || key === 'ctrl-c') return showDraft(composer, search.original);
  if (key === 'enter') return search.match === undefined ? composer : showDraft(composer, composer);
  const isOlder = action === 'history_search_previous' || key === 'up';
  if (isOlder || action === 'history_search_next' || key === 'down') {
    const match = findMatch(history, search.query.text, search.match ?? history.length, isOlder ? -1 : 1);
    return match === undefined ? composer : showMatch(composer, { ...search, match }, history);
  }
  const query = updateField(search.query, input, keymap);
  const match = query.text === search.query.text ? search.match : findMatch(history, query.text, history.length, -1);
  return showMatch(composer, { ...search, query, match }, history);
}

/** Matches the query as it is written, in either case. */
export function queryPattern(query: string, flags = ''): RegExp {
  return new RegExp(query.slice(0, 1000).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), `i${flags}`);
}

/** An entry that was sent more than once matches only where it is newest. */
function findMatch(history: readonly string[], query: string, from: number, step: -1 | 1): number | undefined {
  const pattern = queryPattern(query);
  for (let index = from + step; query && index >= 0 && index < history.length; index += step) {
    const entry = history[index] ?? '';
    if (pattern.test(entry) && !history.includes(entry, index + 1)) return index;
  }
  return undefined;
}

function showMatch(composer: Composer, search: HistorySearch, history: readonly string[]): Composer {
  const entry = history[search.match ?? -1];
  const draft = entry === undefined ? search.original : entryDraft({ ...composer, ...search.original }, entry);
  return { ...showDraft(composer, draft), search };
}

function entryDraft(composer: Composer, text: string): ComposerDraft {
  const editor = clear(composer.editor);
  const kept = composer.sent.findLast((entry) => entry.text === text)?.draft;
  if (!kept) return { editor: insertFolded(editor, text), shell: false };
  return { ...kept, editor: moveTo(kept.editor, kept.editor.text.length) };
}
