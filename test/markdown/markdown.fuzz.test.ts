import fc from 'fast-check';
import type { Token } from 'marked';
import { expect, test } from 'vitest';
import { inlineTokens } from '../../src/markdown/inline-tokens.js';
import { markedLexer } from '../../src/markdown/lexer.js';
import { renderMarkdown } from '../../src/markdown/render.js';
import { advanceMarkdown, MARKDOWN_START } from '../../src/markdown/stream.js';
import { type Line, lineText } from '../../src/text/line.js';
import { DEFAULT_THEME as theme } from '../../src/text/theme.js';
import { hasUrl } from '../../src/text/url.js';
import { lineWidth } from '../../src/text/width.js';
import { FUZZ } from '../support/fuzz.js';

const INLINE = 'a|word|x_y| | | |**|**b**|*|_|`|`c`|``|~|.|)|日本語|\\|&amp;|\n'.split('|');
const LINKS = [
  '[r]',
  '[a][r]',
  '[',
  ']',
  '[a](/b.ts)',
  'https://a.com/long-address',
  '🙂',
  '\t',
  '<b>',
  '\x1b[1m',
  '/*',
];
const MARKERS = ['', '', '- ', '  ', '   ', '    ', '\t', '1. ', '10) ', '> '];
const BLOCKS = [
  '',
  '',
  '```',
  '```ts',
  '```md',
  '~~~sh',
  '---',
  '=',
  '## h',
  '| a | b |',
  '|-|:-:|',
  '<div>',
  '$$',
  '[ ] task',
  '[r]: /x',
];

const joined = (parts: string[], maxLength: number): fc.Arbitrary<string> =>
  fc.array(fc.constantFrom(...parts), { maxLength, size: 'max' }).map((chosen) => chosen.join(''));
const lines = fc
  .tuple(joined(MARKERS, 2), fc.oneof(fc.constantFrom(...BLOCKS), joined([...INLINE, ...LINKS], 12)))
  .chain(([markers, rest]) => fc.constantFrom(1, 1, 1, 1, 9).map((times) => `${markers}${rest}\n`.repeat(times)));
const documents = fc.array(lines, { maxLength: 30, size: 'max' }).map((chosen) => chosen.join('').slice(0, -1));
const widths = fc.integer({ min: 16, max: 60 });

test('any chunking settles into the rows of one render, with a cursor that any width would give', () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 120 }), { minLength: 1 });
  const property = fc.property(documents, sizes, widths, (source, steps, width) => {
    const rows: Line[] = [];
    let cursor = MARKDOWN_START;
    for (let end = 0, turn = 0; end < source.length; end += steps[turn++ % steps.length] ?? 1) {
      const step = advanceMarkdown(source.slice(0, end), cursor, { width, theme }, false);
      if (turn === 3) {
        const afresh = advanceMarkdown(source.slice(0, end), MARKDOWN_START, { width: 200, theme }, false);
        expect(step.cursor).toEqual(afresh.cursor);
      }
      rows.push(...step.settled);
      cursor = step.cursor;
    }
    const before = structuredClone(cursor);
    rows.push(...advanceMarkdown(source, cursor, { width, theme }, true).settled);
    expect(cursor).toEqual(before);
    expect(rows).toEqual(renderMarkdown(source, { width, theme }));
  });
  fc.assert(property, { ...FUZZ, numRuns: FUZZ.numRuns / 2 });
});

test('no row holds a control, or is too wide unless for a URL', () => {
  const property = fc.property(documents, widths, (source, width) => {
    for (const row of renderMarkdown(source, { width, theme })) {
      expect(lineText(row)).not.toMatch(/[\x00-\x1f]/);
      if (!hasUrl(lineText(row))) expect(lineWidth(row)).toBeLessThanOrEqual(width);
    }
  });
  fc.assert(property, FUZZ);
});

test('the short cut for simple prose reads it as marked does', () => {
  const shape = (tokens: Token[]): unknown[] =>
    tokens.map((token) => [token.type, token.raw, 'tokens' in token ? shape(token.tokens ?? []) : token.raw]);
  const property = fc.property(joined(INLINE, 7), (text) => {
    expect(shape(inlineTokens(text, {}))).toEqual(shape(markedLexer(text).inlineTokens(text)));
  });
  fc.assert(property, { ...FUZZ, numRuns: FUZZ.numRuns * 10 });
});
