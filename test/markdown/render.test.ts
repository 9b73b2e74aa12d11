import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { describe, expect, test } from 'vitest';
import { renderMarkdown } from '../../src/markdown/render.js';
import { lineText, spaces } from '../../src/text/line.js';
import type { Theme } from '../../src/text/theme.js';
import { lineWidth } from '../../src/text/width.js';
import { splitLine } from '../../src/text/wrap.js';
import { styled } from '../text/styled.js';

const theme: Theme = { depth: 24, foreground: [229, 229, 229], background: [30, 30, 30] };
const fixture = (name: string): string =>
  readFileSync(new URL(`../../fixtures/markdown/${name}`, import.meta.url), 'utf8');
const plain = (source: string, width = 78): string[] =>
  renderMarkdown(source, { width, theme, cwd: '/work' }).map(lineText);

describe.each([80, 47, 24])('at %i columns, the rows are those of Codex 0.141.0', (columns) => {
  test.each(['lists', 'blocks', 'inline', 'tables'])('%s', (name) => {
    // That release printed an address twice when it was its own label.
    const source = fixture(`${name}.md`).replace(/<((?:https:|me@)[^>]+)>|\[([^\]]+)\]\(\2\)/g, '$1$2 ($1$2)');
    const rows = renderMarkdown(source, { width: columns - 2, theme });
    const onScreen = rows.flatMap((row) => splitLine([spaces(2), ...row], columns));
    // That release left a task's brackets as they were. Later ones draw a box.
    const expected = fixture(`${name}.${columns}.txt`).replace('- [ ]', '☐').replace('- [x]', '☑');
    expect(onScreen.map((row) => `${lineText(row).trimEnd()}\n`).join('')).toBe(expected);
  });
});

test.each([
  ['# One', ['«bold underline|# One»']],
  ['### Three `code`', ['«bold italic|### Three» «6|code»']],
  ['**a *b*** ~~c~~ 1~2 or 3~4', ['«bold|a» «bold italic|b» «strike|c» 1~2 or 3~4']],
  [
    '[docs](https://a.com) https://b.com.',
    ['«underline|docs» («6 underline|https://a.com») «underline|https://b.com».'],
  ],
  ['1. one', ['«12|1.» one']],
  ['> **a** `b`', ['«2|>» «2 bold|a» «2|b»']],
  ['| a |\n|---|\n| 1 |', [' «#f9e2af bold|a»', '«#454545|━━━━━»', ' 1']],
  ['```rust,no_run\nfn\n```', ['«#cba6f7|fn»']],
  ['```\nfn\n```', ['fn']],
])('styles %j', (source, rows) => {
  expect(renderMarkdown(source, { width: 78, theme }).map(styled)).toEqual(rows);
});

test.each([
  ['/work/src/a.ts:12:3', 'src/a.ts:12:3'],
  ['/work/src/a.ts#L12C3-L14C9', 'src/a.ts:12:3-14:9'],
  ['file:///work/a%20b.ts#L3', 'a b.ts:3'],
  ['</work/my file.md:3>', 'my file.md:3'],
  ['/work', '/work'],
  ['/workshop/a.md#intro', '/workshop/a.md#intro'],
  ['../100%.ts', '../100%.ts'],
  ['~/c.ts', `${homedir().replaceAll('\\', '/')}/c.ts`],
  ['file:///C:/a/b.ts', 'C:/a/b.ts'],
  ['src/a.ts', 'label (src/a.ts)'],
  ['label', 'label'],
])('a link to %s reads %s', (href, text) => {
  expect(plain(`[label](${href})`)).toEqual([text]);
});

test('a description stays beside the path that it describes', () => {
  expect(plain('- [a](/work/a.ts)\n  : does this')).toEqual(['- a.ts: does this']);
});

test('a definition too far below its use is shown, so that the address is not lost', () => {
  const rows = plain(`See [docs][d].\n\n${'text\n\n'.repeat(30)}[d]: https://a.com`);
  expect([rows[0], rows.at(-1)]).toEqual(['See [docs][d].', '[d]: https://a.com']);
});

test('controls go, whether written out or as entities', () => {
  expect(plain('a\x1b[31mb\r\nc&#27;[2Jd&#x202e;e\r\n\r\n```\n\x1b]0;title\x07f\n```')).toEqual(['ab', 'cde', '', 'f']);
});

test('a comment keeps its colour across the parts of a long fence', () => {
  const rows = renderMarkdown(`\`\`\`js\n/*\n${'return\n'.repeat(30)}*/\n\`\`\``, { width: 78, theme });
  expect(new Set(rows.slice(1, -1).map(styled))).toEqual(new Set(['«#9399b2|return»']));
});

test.each([
  ['CJK without spaces', '日本語'.repeat(100_000), /日/g, 100_000],
  ['nested quotes', `${'> '.repeat(10_000)}x`, /x/g, 1],
  ['nested lists', `${'- '.repeat(10_000)}x`, /x/g, 1],
  ['ever deeper items', Array.from({ length: 200 }, (_, depth) => `${'  '.repeat(depth)}- x\n`).join(''), /x/g, 200],
  ['nested emphasis', `${'*'.repeat(10_000)}x${'*'.repeat(10_000)}`, /x/g, 1],
  ['open emphasis', '*x _x '.repeat(5000), /x/g, 10_000],
  ['brackets', '[x](!['.repeat(5000), /x/g, 5000],
  ['backticks', 'x`x``x```'.repeat(3000), /x/g, 9000],
  ['a long table', `|a|b|\n|-|-|\n${'|x|y|\n'.repeat(10_000)}`, /x/g, 10_000],
  ['a long fence', `\`\`\`ts\n${'x;\n'.repeat(50_000)}`, /x/g, 50_000],
  ['an endless line of code in a list', `- a\n  \`\`\`\n  ${'x '.repeat(40_000)}\n  *x*\n  \`\`\``, /x|\*/g, 40_003],
])('%s loses nothing and fits 16 columns', (_name, source, mark, count) => {
  const rows = renderMarkdown(source, { width: 16, theme });
  expect(rows.map(lineText).join('').match(mark)?.length).toBe(count);
  expect(rows.find((row) => lineWidth(row) > 16)).toBeUndefined();
});
