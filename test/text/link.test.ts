import { expect, test } from 'vitest';
import { renderMarkdown } from '../../src/markdown/render.js';
import { type Line, span } from '../../src/text/line.js';
import { paintLine } from '../../src/text/paint.js';
import { DEFAULT_THEME as theme } from '../../src/text/theme.js';
import { splitLine, wrapLine } from '../../src/text/wrap.js';
import { scratchFolder } from '../system/scratch.js';

/** Each target, with the text that leads to it. */
function linksOf(rows: readonly Line[]): Record<string, string> {
  const links: Record<string, string> = {};
  for (const { text, style } of rows.flat()) if (style.link) links[style.link] = (links[style.link] ?? '') + text;
  return links;
}

test.each([
  ['see https://a.com/x.', { 'https://a.com/x': 'https://a.com/x' }],
  ['[https://bank.example](https://evil.example/)', { 'https://evil.example/': 'https://evil.example/' }],
  ['[a](https://bücher.example/é)', { 'https://xn--bcher-kva.example/%C3%A9': 'https://bücher.example/é' }],
  ['[a](https://a.com/&#27;]8;;x&#7;b)', { 'https://a.com/b': 'https://a.com/b' }],
  ['[a](</work/my file.ts:12:3>)', { 'file:///work/my%20file.ts#12': 'my file.ts:12:3' }],
  ['[a](https://bank.example@evil.example)', {}],
  ['[a](javascript:alert(1)) [b](vscode://x) <ssh://host> [c](data:text/html,x)', {}],
  ['[a](//host/share/x) [b](\\\\\\\\host\\\\x)', {}],
])('the links of %j', (source, links) => {
  expect(linksOf(renderMarkdown(source, { width: 78, theme, cwd: '/work' }))).toEqual(links);
});

test('a mention of a file and line is a link if the file is there', () => {
  const cwd = scratchFolder({ 'a.ts': '' });
  const rows = renderMarkdown('`a.ts:3`, a.ts:4-6, gone.ts:1, localhost:80, ../a.ts:1', { width: 78, theme, cwd });
  const file = `file://${encodeURI(cwd)}/a.ts`;
  expect(linksOf(rows)).toEqual({ [`${file}#3`]: 'a.ts:3', [`${file}#4`]: 'a.ts:4-6' });
});

test('every row of an address that is cut leads to the whole of it', () => {
  const address = `https://a.com/${'part_(1)/'.repeat(8)}end`;
  const line = [span(`(at ${address}).`)];
  for (const rows of [splitLine(line, 30), wrapLine(line, 30), wrapLine(line, 30, { urls: false })]) {
    expect(linksOf(rows.flatMap((row) => splitLine(row, 30)))).toEqual({ [address]: address });
  }
});

test('a link is painted only where the terminal has them, and ends with its row', () => {
  const line = [span('a'), span('b', { link: 'https://a.com/' })];
  expect(paintLine(line, 24, true)).toBe('a\x1b]8;;https://a.com/\x1b\\b\x1b]8;;\x1b\\');
  expect(paintLine(line, 24)).toBe('ab');
});
