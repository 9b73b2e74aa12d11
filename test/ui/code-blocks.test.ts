import { expect, test } from 'vitest';
import { codeBlocksIn } from '../../src/ui/commands/code-blocks.js';

test.for([
  ['tabs, trailing spaces and CRLF', '```\r\n\ta  \r\n```\r\n', ['\ta  \r\n']],
  ['a fence inside a longer one', '````md\n```js\nx\n```\n````', ['```js\nx\n```\n']],
  ['a list', '1. Run:\n\n   ```sh\n   a\n   \tb\n\n     c\n   ```\n- ~~~\n  d\n  ~~~', ['a\n\tb\n\n  c\n', 'd\n']],
  ['a quote that ends first', '> ```\n> a\n>\n>  b\n```\nc\n```', ['a\n\n b\n', 'c\n']],
  ['no closing fence', '```\na', ['a']],
  ['inline code, which is no block', '```a``` and\ntext', []],
] as const)('code is taken as it was written: %s', ([, markdown, blocks]) => {
  expect(codeBlocksIn(markdown).map(({ code }) => code)).toEqual(blocks);
});
