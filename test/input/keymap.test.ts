import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { KEYS_PAGE, keysPage } from '../../scripts/keys-doc.js';
import { UserError } from '../../src/errors.js';
import { normalizeKey } from '../../src/input/key-spec.js';
import { actionFor, DEFAULT_ENTRIES, DEFAULT_KEYMAP, keyHint, loadKeymap } from '../../src/input/keymap.js';

test('the keys page is the one that the table gives', () => {
  expect(readFileSync(KEYS_PAGE, 'utf8')).toBe(keysPage());
});

test('the defaults are well spelled, and free of conflicts when a user writes them out', () => {
  const config: Record<string, object> = {};
  for (const { context, action, keys } of DEFAULT_ENTRIES) {
    expect(keys.map(normalizeKey)).toEqual(keys);
    config[context] = { ...config[context], [action]: keys };
  }
  expect(loadKeymap(undefined, config)).toEqual(DEFAULT_KEYMAP);
});

test.each([
  ['Shift-Control-PgUp', 'ctrl-shift-page-up'],
  ['option-Return', 'alt-enter'],
  ['ctrl--', 'ctrl-minus'],
  ['shift-?', '?'],
  ['F24', 'f24'],
  ...['f25', 'meta-x', 'ctrl-ctrl-x', 'x-ctrl', 'ctrl-', ''].map((spec) => [spec, undefined]),
])('the spec %j is the key %j', (spec = '', key) => {
  expect(normalizeKey(spec)).toBe(key);
});

test('a value replaces the defaults, an empty list unbinds, and hints follow', () => {
  const keymap = loadKeymap({
    global: { open_transcript: ['f2', 'f3'], copy: [] },
    chat: { interrupt_turn: 'ctrl-page-up' },
  });
  expect(['f3', 'ctrl-t', 'ctrl-o'].map((key) => actionFor(keymap, 'global', key))).toEqual([
    'open_transcript',
    undefined,
    undefined,
  ]);
  expect(keyHint(keymap, 'global', 'open_transcript')).toBe('f2');
  expect(keyHint(keymap, 'global', 'copy')).toBeUndefined();
  expect(keyHint(keymap, 'chat', 'interrupt_turn')).toBe('ctrl + pgup');
  expect(keyHint(keymap, 'chat', 'edit_queued_message')).toMatch(/^(alt|⌥) \+ ↑$/);
});

test('a context wins over global, and our own table over both', () => {
  const codex = {
    composer: { submit: 'f1', queue: null },
    global: { submit: 'f2', queue: 'f3', toggle_shortcuts: 'f4' },
  };
  expect(loadKeymap(codex, { composer: { toggle_shortcuts: 'f5' } }).composer).toMatchObject({
    submit: ['f1'],
    queue: ['f3'],
    toggle_shortcuts: ['f5'],
  });
});

test('what only Codex has is no error', () => {
  const config = {
    global: { toggle_pane_zoom: 'f5', copy: 'ctrl-x ctrl-y' },
    agents: { stop: 's' },
    constructor: { name: 'x' },
    list: null,
  };
  expect(loadKeymap(config)).toEqual(DEFAULT_KEYMAP);
});

test('added defaults yield to the keys of a user', () => {
  const keymap = loadKeymap({
    pager: { page_down: 'f' },
    editor: { yank: 'alt-v', move_up: 'shift-up' },
    vim_normal: { move_left: '~' },
  });
  expect([keymap.pager.next_failure, keymap.global.cycle_detail, keymap.vim_normal.toggle_case]).toEqual([[], [], []]);
  expect(keymap.chat.increase_reasoning_effort).toEqual(['alt-.']);
});

test.each([
  [{ global: { copy: 'meta-c' } }, 'global.copy: "meta-c" is not a key'],
  [{ global: { copy: 3 } }, 'global.copy: 3 is not a key'],
  [{ global: 'ctrl-t' }, 'global must be a table'],
  [{ pager: { serch: 's' } }, 'pager.serch is not an action'],
  [{ pager: { close: 'j' } }, 'pager.close and pager.scroll_down both use "j"'],
  [{ global: { copy: 'ctrl-k' } }, 'global.copy and editor.kill_line_end both use "ctrl-k"'],
  [{ global: { copy: 'y' } }, 'global.copy and approval.approve'],
  [{ global: { copy: 'ctrl-c' } }, 'reserved'],
  [{ pager: { close: 'esc' } }, 'reserved'],
])('%j is refused', (config, message) => {
  expect(() => loadKeymap(undefined, config)).toThrow(UserError);
  expect(() => loadKeymap(undefined, config)).toThrow(message);
});

test.each([
  { global: { copy: 'cmd-k', leader: 'ctrl-space', open_agents: 'leader a' } },
  { global: { copy: ['super-k', 'é', 'ctrl-x ctrl-y'] }, chord_timeout_ms: 500 },
  { global: { copy: 'ctrl-x c', open_transcript: 'ctrl-o' } },
  { composer: { undo: 'ctrl-y' }, editor: { yank: [] } },
  { pager: { find: 'n', close: ['shift-?', '?'] } },
])('%j, which Codex takes, is no error', (config) => {
  expect(() => loadKeymap(config)).not.toThrow();
});

test("in Codex's table the user's key wins a conflict and a reserved key is left out, each with a warning", () => {
  const warnings: string[] = [];
  const keymap = loadKeymap({ global: { copy: ['ctrl-g', 'ctrl-c'] } }, undefined, (text) => warnings.push(text));
  expect(keymap.global).toMatchObject({ copy: ['ctrl-g'], open_external_editor: [] });
  expect(warnings).toEqual([expect.stringContaining('both use "ctrl-g"'), expect.stringContaining('reserved')]);
});
