import { expect, test } from 'vitest';
import { withFileMatches } from '../../src/input/composer/popup.js';
import { type ComposerRows, composerRows } from '../../src/input/composer/rows.js';
import { loadKeymap } from '../../src/input/keymap.js';
import { DEFAULT_VIEW } from '../../src/view/context.js';
import { Typist, withCaret } from './typist.js';

function draw({ composer, context }: Typist, maxRows = 20): ComposerRows {
  const view = { ...DEFAULT_VIEW, width: context.width, theme: { depth: 24, background: [30, 30, 30] } } as const;
  return composerRows(composer, context, view, { maxRows, running: false });
}

function shown(typist: Typist, maxRows?: number): string[] {
  const { box, below = [] } = draw(typist, maxRows);
  return [...box, ...below].map(withCaret);
}

test('the empty composer is a tinted box with a placeholder', () => {
  expect(shown(new Typist())).toEqual(['', '› |Ask Codex to do anything', '']);
  expect(
    new Set(
      draw(new Typist())
        .box.flat()
        .map(({ style }) => style.bg),
    ),
  ).toEqual(new Set(['#393939']));
});

test('pastes and images are cyan placeholders, counted in characters', () => {
  const typist = new Typist().paste('a.png').paste('😀'.repeat(1001)).paste('y'.repeat(1001));
  expect(shown(typist)[1]).toBe('› [Image #1] [Pasted Content 1001 chars][Pasted Content 1001 chars] #2|');
  expect(draw(typist).box[1]?.find(({ text }) => text === '[Image #1]')?.style.fg).toBe(6);
  expect(shown(new Typist().paste('😀'.repeat(1000))).join()).not.toContain('Pasted');
});

test('a shell line has its own prompt', () => {
  expect(shown(new Typist().type('!ls'))[1]).toBe('! ls|');
});

test('with few rows the padding goes first, and the caret stays', () => {
  expect(shown(new Typist().paste('1\n2\n3'), 2)).toEqual(['› 2', '  3|']);
  expect(shown(new Typist().type('/<up>'), 2)).toEqual(['› /|', '  /plan  switch to Plan mode']);
});

test('commands line up, and their descriptions wrap', () => {
  expect(shown(new Typist({ width: 40 }).type('/m')).slice(3)).toEqual([
    '  /model    choose what model and',
    '            reasoning effort to use',
    '  /mention  mention a file',
  ]);
  expect(shown(new Typist().type('/zz')).at(-1)).toBe('  no matches');
});

test('a long path keeps its end', () => {
  const typist = new Typist({ width: 20 })
    .type('@m')
    .apply((composer) => withFileMatches(composer, 'm', ['a/very/long/way/to/math.ts']));
  expect(shown(typist)[3]).toBe('  …ng/way/to/math.ts');
});

test('the search takes the caret', () => {
  const typist = new Typist({ history: ['an entry'] }).type('<ctrl-r>ENT');
  expect(shown(typist)).toEqual(['', '› an entry', '', '  reverse-i-search: ENT|  enter accept · esc cancel']);
  expect(draw(typist).box[1]?.find(({ style }) => style.inverse)?.text).toBe('ent');
  expect(shown(typist.type('z')).at(-1)).toBe('  reverse-i-search: ENTz|  no match');
});

test('the shortcuts follow the keymap, and go with the next key', () => {
  const typist = new Typist({ keymap: loadKeymap({ global: { open_transcript: 'f2', copy: [] } }) }).type('?');
  expect(shown(typist)).toContain('  shift + tab to change mode                 f2 to view transcript');
  expect(shown(typist).join()).not.toContain('copy');
  expect(shown(typist.type('a?'))).toEqual(['', '› a?|', '']);
});
