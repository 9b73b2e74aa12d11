import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { ansiLines } from '../../src/text/ansi.js';
import { lineText, span } from '../../src/text/line.js';
import { paintLine } from '../../src/text/paint.js';
import { revealHidden, sanitizeBlock } from '../../src/text/sanitize.js';
import { truncateLine } from '../../src/text/truncate.js';
import { graphemes, lineWidth, textWidth } from '../../src/text/width.js';
import { splitLine, wrapLine } from '../../src/text/wrap.js';
import { FUZZ } from '../support/fuzz.js';

const WHOLE = [...'aab  -/(.1—日。한é🙂✅', 'e\u0301', '👩‍👩‍👧', '👍🏽', '🇯🇵', '⚠️', '1️⃣', 'か\u3099', 'กำ', 'कि'];
const CONTROLS = [...'\x1b\x1b\x9b\x9d\x07\x00\r\n\t\u202e\u2066[];m09a\\', '\x1b[38;5;', '\x1b[38;2;', '\x1b[31m'];
const CONTROL = /[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/;

const textsOf = (units: string[], maxLength: number): fc.Arbitrary<string> =>
  fc.string({ unit: fc.constantFrom(...units), maxLength, size: 'max' });
const texts = textsOf(WHOLE, 200);
const widths = fc.integer({ min: 2, max: 30 });
const segmenter = new Intl.Segmenter();
const segments = (text: string): string[] => Array.from(segmenter.segment(text), ({ segment }) => segment);
const visible = (text: string): string[] => segments(text).filter((piece) => piece !== ' ');

test('graphemes are those of the segmenter', () => {
  const parts = textsOf([...new Set(WHOLE.join(''))], 400);
  const property = fc.property(parts, (text) => void expect(graphemes(text)).toEqual(segments(text)));
  fc.assert(property, FUZZ);
});

test("widths are string-width's, on the fast paths too", () => {
  const anyCharacter = fc.integer({ min: 0xa0, max: 0x3200 }).map((code) => String.fromCharCode(code));
  const property = fc.property(texts, anyCharacter, (text, char) => {
    expect([textWidth(text), textWidth(char)]).toEqual([stringWidth(text), stringWidth(char)]);
  });
  fc.assert(property, FUZZ);
});

test('wrapping and splitting fit the width, and keep every grapheme whole and in order', () => {
  const property = fc.property(texts, widths, (text, width) => {
    const line = [span(text)];
    for (const rows of [wrapLine(line, width, { urls: false }), splitLine(line, width)]) {
      expect(rows.filter((row) => lineWidth(row) > width)).toEqual([]);
      expect(rows.flatMap((row) => visible(lineText(row)))).toEqual(visible(text));
    }
    expect(lineWidth(truncateLine(line, width))).toBeLessThanOrEqual(width);
  });
  fc.assert(property, FUZZ);
});

test('no control survives, but for colour', () => {
  const property = fc.property(textsOf(CONTROLS, 30), (text) => {
    expect(span(text).text).not.toMatch(CONTROL);
    expect((sanitizeBlock(text) + revealHidden(text)).replace(/[\n\t]/g, '')).not.toMatch(CONTROL);
    for (const line of ansiLines(text)) expect(paintLine(line, 24).replace(/\x1b\[[\d;]*m/g, '')).not.toMatch(CONTROL);
  });
  fc.assert(property, { ...FUZZ, numRuns: FUZZ.numRuns * 5 });
});
