import { expect, test } from 'vitest';
import { renderMarkdown } from '../../src/markdown/render.js';
import { advanceMarkdown, MARKDOWN_START } from '../../src/markdown/stream.js';
import { type Line, lineText } from '../../src/text/line.js';
import { DEFAULT_THEME as theme } from '../../src/text/theme.js';
import { splitMarkdown } from '../../src/transcript/pieces.js';

const options = { width: 78, theme };
const fill = (unit: string, length: number): string => unit.repeat(length / unit.length);
const header = (columns: number, title = 'h'): string => `|${`${title}|`.repeat(columns)}\n|${'-|'.repeat(columns)}\n`;

test.each([
  ['short rows under 100 columns', header(100) + fill('|x\n', 100_000)],
  ['short rows under long headings', header(10, 'word '.repeat(500)) + fill('|x\n', 100_000)],
  ['references to a long address', `[a]: https://a.com/${'y'.repeat(1900)}\n\n${fill('[a] x ', 100_000)}`],
  ['lines deep in quotes', '> '.repeat(24) + fill('x\n', 100_000)],
])('100 KB of %s stay under 10 MB of rows, and lose nothing', (_name, source) => {
  const text = renderMarkdown(source, options).map(lineText).join('\n');
  expect(text.length).toBeLessThan(10_000_000);
  expect(text.split('x').length).toBe(source.split('x').length);
});

test('a 4 MB list shows its start, how much is missing, and its end, whether streamed or whole', () => {
  const source = `- first\n${fill('- x\n', 4_000_000)}\nThe end.`;
  const whole = renderMarkdown(source, options).map(lineText);
  expect([whole[0], whole.at(-1)]).toEqual(['- first', 'The end.']);
  const missing = /^… ([\d,]+) characters are not shown$/m.exec(whole.join('\n'))?.[1]?.replaceAll(',', '');
  expect(whole.filter((row) => row === '- x').length + Number(missing) / 4).toBe(1_000_000);
  expect(whole.length).toBeLessThan(200_000);

  let streamed: Line[] = [];
  let cursor = MARKDOWN_START;
  for (const end of [100_001, 500_002, 3_000_003, source.length]) {
    const step = advanceMarkdown(source.slice(0, end), cursor, options, end === source.length);
    streamed = streamed.concat(step.settled);
    cursor = step.cursor;
  }
  expect(streamed.map(lineText).join('\n') === whole.join('\n')).toBe(true);
});

test('the transcript has all of such a list, in pieces that are within the budget', () => {
  const source = fill('1. x\n', 4_000_000);
  const pieces = splitMarkdown(source).map(({ text }) => text);
  expect(pieces.join('') === source).toBe(true);
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(70_000);
});
