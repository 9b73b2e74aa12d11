import { expect, test } from 'vitest';
import { colorDepth } from '../../src/terminal/color-depth.js';
import { featuresOf } from '../../src/terminal/features.js';
import { notification } from '../../src/terminal/notification.js';

test.each<readonly [NodeJS.ProcessEnv, number]>([
  ...['alacritty', 'foot', 'foot-extra', 'wezterm', 'xterm-kitty', 'xterm-ghostty'].map(
    (TERM) => [{ TERM }, 24] as const,
  ),
  [{ TERM: 'tmux-256color', TMUX: '1' }, 8],
  [{ TERM: 'screen-256color', STY: '1', COLORTERM: 'truecolor' }, 8],
  [{ TERM: 'screen', STY: '1', COLORTERM: 'truecolor' }, 4],
  [{ TERM: 'xterm' }, 4],
  [{ TERM: 'xterm-kitty', NO_COLOR: '1' }, 1],
  [{ TERM: 'xterm-kitty', NO_COLOR: '' }, 24],
  [{ TERM: 'dumb', COLORTERM: 'truecolor' }, 1],
])('%j has %i bits of colour', (env, depth) => {
  expect(colorDepth({ isTTY: true }, env)).toBe(depth);
});

test.each([
  [{ TERM: 'xterm-256color' }, true],
  [{ TERM: 'screen-256color', TMUX: '1' }, true],
  [{ TERM: 'screen', STY: '1' }, false],
  [{ TERM: 'linux' }, false],
])('%j has hyperlinks and an alternate screen: %s', (env, has) => {
  expect(featuresOf(env)).toMatchObject({ hyperlinks: has, alternateScreen: has });
});

test.each([
  ['auto', { TERM: 'xterm-kitty' }, undefined, '\x1b]9;Codex: Done\x07'],
  [undefined, { TERM_PROGRAM: 'iTerm.app' }, undefined, '\x1b]9;Codex: Done\x07'],
  ['auto', { TERM: 'foot' }, undefined, '\x07'],
  ['auto', { TERM_PROGRAM: 'vscode', KITTY_WINDOW_ID: '1' }, undefined, '\x07'],
  ['bel', { TERM: 'xterm-kitty' }, undefined, '\x07'],
  ['osc777', {}, undefined, '\x1b]777;notify;Codex;Done\x07'],
  ['auto', { TERM_PROGRAM: 'tmux', KITTY_WINDOW_ID: '1' }, 'tmux', '\x1bPtmux;\x1b\x1b]9;Codex: Done\x07\x1b\\\x07'],
] as const)('the method %s under %j', (method, env, multiplexer, bytes) => {
  expect(notification('Done', method, env, multiplexer)).toBe(bytes);
});

test('a notification is one short, inert line', () => {
  expect(notification(`a\x07\x1b[2J\n\nb ${'c'.repeat(500)}`, 'osc9', {}, undefined)).toMatch(
    /^\x1b]9;Codex: a b c{196}…\x07$/,
  );
});
