import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withVim } from '../../src/input/composer/draft.js';
import { composerRows } from '../../src/input/composer/rows.js';
import { editorRows } from '../../src/input/editor/draw.js';
import { DEFAULT_KEYMAP } from '../../src/input/keymap.js';
import { lineWidth } from '../../src/text/width.js';
import { DEFAULT_VIEW } from '../../src/view/context.js';
import { FUZZ } from '../support/fuzz.js';
import { Typist } from './typist.js';

const PIECES = [
  'a',
  'word',
  'a-b',
  ' ',
  '  ',
  '\n',
  '\t',
  '(',
  ')',
  '"',
  '!',
  '@',
  '$',
  '/',
  '日本',
  'ß',
  '\u0301',
  '\u200d',
  '\ufe0f',
  '\u0600',
  '👨‍👩‍👧',
  '👍🏽',
  '🇩',
  '🇪🇸',
  'ᄒ',
  'ᅡ',
];
const EMACS_KEYS = Object.values(DEFAULT_KEYMAP.editor).flatMap((keys) => keys.slice(0, 1).map((key) => `<${key}>`));
const VIM_KEYS = [
  ...'hjklwbeWBE0^$G%;,xXsSDCYpPJ~u.dycvVoOiaAI23',
  ...'gg dd iw aw i( a( i" a" fa T( r日 r\u0301 <esc> <esc> <esc> <ctrl-r>'.split(' '),
];

const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: 'max' }).map((pieces) => pieces.join(''));
const paste = fc.oneof(text, fc.constantFrom('a.png', 'x'.repeat(1001))).map((pasted) => ({ pasted }));
const segmenter = new Intl.Segmenter();

function steps(keys: readonly string[]): fc.Arbitrary<(string | { pasted: string })[]> {
  return fc.array(fc.oneof({ weight: 8, arbitrary: fc.constantFrom(...keys) }, fc.constantFrom(...PIECES), paste), {
    maxLength: 30,
    size: 'max',
  });
}

test.each([
  ['Emacs keys', EMACS_KEYS, false],
  ['Vim', VIM_KEYS, true],
])('%s never split a grapheme, and the rows fit and hold one caret', (_, keys, vim) => {
  const sizes = [fc.integer({ min: 12, max: 60 }), fc.integer({ min: 2, max: 12 })] as const;
  const property = fc.property(text, steps(keys), ...sizes, (start, script, width, maxRows) => {
    const typist = new Typist({ width }).paste(start).apply((composer) => withVim(composer, vim));
    for (const step of script) {
      const { composer, context } = typeof step === 'string' ? typist.type(step) : typist.paste(step.pasted);
      const { text: buffer, cursor } = composer.editor;
      expect(buffer).not.toMatch(/\p{Surrogate}/u);
      expect(segmenter.segment(buffer).containing(cursor)?.index ?? buffer.length).toBe(cursor);
      const { box, below = [] } = composerRows(
        composer,
        context,
        { ...DEFAULT_VIEW, width },
        { maxRows, running: false },
      );
      const rows = [...box, ...below];
      expect(rows.length).toBeLessThanOrEqual(maxRows);
      expect(Math.max(...rows.map(lineWidth))).toBeLessThanOrEqual(width);
      expect(rows.flat().filter(({ mark }) => mark === 'caret')).toHaveLength(1);
    }
  });
  fc.assert(property, FUZZ);
});

test('rows kept from earlier keys are the rows that a fresh layout gives', () => {
  const property = fc.property(text, steps(EMACS_KEYS), (start, script) => {
    const typist = new Typist().paste(start.replaceAll('\n', ' '));
    const drawn = script.map((step) => {
      const { editor } = (typeof step === 'string' ? typist.type(step) : typist.paste(step.pasted)).composer;
      return { editor, rows: editorRows(editor, { width: 6, maxRows: 5 }) };
    });
    for (const { editor, rows } of drawn)
      expect(editorRows({ ...editor, atoms: new Map(editor.atoms) }, { width: 6, maxRows: 5 })).toEqual(rows);
  });
  fc.assert(property, FUZZ);
});
