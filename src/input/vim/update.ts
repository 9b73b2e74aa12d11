import { moveTo } from '../editor/editor.js';
import { editWithKey, type Key } from '../editor/emacs.js';
import { actionFor, type Keymap } from '../keymap.js';
import { placeAt } from './changes.js';
import { isVisual, selection, settleVim } from './modes.js';
import { parseCommand } from './parse.js';
import { leaveInsert, perform, SHORTHANDS } from './perform.js';
import { travel } from './ranges.js';
import type { Command, Vim, VimBuffer } from './state.js';
import { actOnSelection } from './visual.js';

/** Whether Vim has first claim on a key that would otherwise mean something to the composer or the application. */
export function isVimBusy(vim: Vim, { key }: Key, keymap: Keymap): boolean {
  if (vim.mode === 'insert') return key === 'esc';
  const action = actionFor(keymap, 'vim_normal', key);
  if (isVisual(vim) && (action || key === 'esc')) return true;
  return (vim.pending.length > 0 && key !== 'ctrl-c') || (action === 'redo' && vim.redo.length > 0);
}

/** Applies one key. Undefined if Vim has no use for it. */
export function updateVim(buffer: VimBuffer, input: Key, keymap: Keymap, width: number): VimBuffer | undefined {
  const next = buffer.vim.mode === 'insert' ? type(buffer, input, keymap, width) : press(buffer, input, keymap);
  return next && { vim: next.vim, editor: settleVim(next.vim, next.editor) };
}

function type(buffer: VimBuffer, input: Key, keymap: Keymap, width: number): VimBuffer | undefined {
  if (input.key === 'esc') return leaveInsert(buffer);
  const editor = editWithKey(buffer.editor, input, keymap, width);
  if (editor) return { ...buffer, editor };
  // Esc and a quick next key reach us as Alt and that key.
  return input.key.startsWith('alt-')
    ? press(leaveInsert(buffer), { type: 'key', key: input.key.slice(4) }, keymap)
    : undefined;
}

function press({ editor, vim }: VimBuffer, input: Key, keymap: Keymap): VimBuffer | undefined {
  const pending = [...vim.pending, input];
  const command = parseCommand(pending, keymap, isVisual(vim));
  if (command === 'more') return { editor, vim: { ...vim, pending } };
  const buffer = { editor, vim: { ...vim, pending: [] } };
  if (command) return run(buffer, command);
  if (input.key === 'esc' && vim.pending.length === 0) return run(buffer, { action: 'cancel_operator' });
  return vim.pending.length > 0 || input.text !== undefined ? buffer : undefined;
}

function run(previous: VimBuffer, command: Command): VimBuffer {
  const { action, target, count } = command;
  const { editor } = previous;
  const vim = target?.type === 'motion' && target.character ? { ...previous.vim, lastFind: target } : previous.vim;
  const buffer = { editor, vim };
  if (!action && target?.type === 'motion') {
    const arrival = travel(buffer, target, count);
    return arrival ? { vim, editor: moveTo(editor, arrival.at, arrival.goal) } : buffer;
  }
  if (action === 'cancel_operator') return { editor, vim: { ...vim, mode: 'normal' } };
  if (action === 'enter_visual' || action === 'enter_visual_line') {
    const mode = action === 'enter_visual' ? 'visual' : 'visualLine';
    return {
      editor,
      vim: { ...vim, mode: vim.mode === mode ? 'normal' : mode, anchor: isVisual(vim) ? vim.anchor : editor.cursor },
    };
  }
  const selected = selection(buffer);
  if (selected) return actOnSelection(buffer, command, selected);
  if (action === 'undo' || action === 'redo') return timeTravel(buffer, action, count ?? 1);
  if (action !== 'repeat_last_change') return perform(buffer, { ...command, ...(action && SHORTHANDS[action]) });
  return vim.lastChange ? perform(buffer, { ...vim.lastChange, count: count ?? vim.lastChange.count }) : buffer;
}

function timeTravel(buffer: VimBuffer, way: 'undo' | 'redo', count: number): VimBuffer {
  const { editor, vim } = buffer;
  const state = vim[way].at(-1);
  if (!state || count === 0) return buffer;
  const back = way === 'undo' ? 'redo' : 'undo';
  const left = placeAt(editor, state.cursor);
  const restored = moveTo({ ...editor, text: state.text }, state.cursor);
  return timeTravel(
    { editor: restored, vim: { ...vim, [way]: vim[way].slice(0, -1), [back]: [...vim[back], left] } },
    way,
    count - 1,
  );
}
