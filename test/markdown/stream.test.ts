import { expect, test } from 'vitest';
import { advanceMarkdown, MARKDOWN_START } from '../../src/markdown/stream.js';
import { lineText } from '../../src/text/line.js';
import { DEFAULT_THEME } from '../../src/text/theme.js';
import { styled } from '../text/styled.js';

const options = { width: 40, theme: DEFAULT_THEME };

test.each([
  ['a paragraph', '', 'line', 8],
  ['a list', '', '-', 1],
  ['a nested list', '- top\n', '  -', 1],
  ['a quote', '', '> line', 8],
  ['a plain fence', '```\n', 'line', 1],
  ['a highlighted fence', '```ts\n', 'line', 8],
  ['a fence in a list', '1. top\n   ```sh\n', '   line', 8],
])('the lines of %s settle as they come', (_name, opening, start, lag) => {
  let source = opening;
  let cursor = MARKDOWN_START;
  const settled: string[] = [];
  for (let count = 1; count <= 300; count++) {
    source += `${start} n${count}\n`;
    const step = advanceMarkdown(source, cursor, options, false);
    cursor = step.cursor;
    settled.push(...step.settled.map(lineText).filter((row) => /n\d+$/.test(row)));
    expect(count - settled.length).toBeLessThanOrEqual(lag);
    expect(lineText(step.tail.at(-1) ?? [])).toMatch(new RegExp(`n${count}$`));
  }
});

test.each([
  ['an unfinished line shows', 'Done.\n\nNext wo', ['Done.'], ['', 'Next wo']],
  ["a list's first dash underlines nothing", 'Steps:\n-', [], ['Steps:']],
  ['half a closing fence is hidden', '```\ncode\n``', [], ['code']],
  ['bold shows before it closes', 'a **bo', [], ['a «bold|bo»']],
  ['code shows before it closes', 'a `b` `**c', [], ['a «6|b» «6|**c»']],
  ['a marker alone is hidden', 'a **', [], ['a']],
  ['a reference waits for its definition', 'See [it][a].\n\nMore.\n\n', [], ['See [it][a].', '', 'More.']],
  ['an index or a task does not wait', 'a[0] `b = [1]` [x]\n\n', ['a[0] «6|b = [1]» [x]'], []],
])('%s', (_name, source, settled, tail) => {
  const step = advanceMarkdown(source, MARKDOWN_START, options, false);
  expect([step.settled.map(styled), step.tail.map(styled)]).toEqual([settled, tail]);
});
