import { expect, test } from 'vitest';
import { renderMarkdown } from '../../src/markdown/render.js';
import { advanceMarkdown, MARKDOWN_START } from '../../src/markdown/stream.js';
import { lineText } from '../../src/text/line.js';
import { DEFAULT_THEME as theme } from '../../src/text/theme.js';
import { styled } from '../text/styled.js';

const rows = (source: string, width = 78): string[] => renderMarkdown(source, { width, theme }).map(styled);

test.each([
  '$$\nE\n=\nm c^2 \\, \\{x\\}\n$$',
  '\\[\na\n- b\n+ c_1 * d_2 * e\n\n> 0 \\\\\n\\]',
  '\\begin{align*}\nx &= 1 \\\\\n---\n\\end{align*}',
  'So: $$\na\n=\nb\n$$',
  '$$ a\n=\nb $$',
  '$a*b*c$ and $\\{x\\}_1 + y_{2}$, $$\\|v\\| < a*b*c$$',
  'where \\(a_1 * b * c \\, [x](y)\\) and \\[ x^2 \\]',
  '公式$a*b*c$です',
])('the formula %j is shown as it was written', (source) => {
  expect(rows(source).join('\n')).toBe(source);
});

test.each([
  ['**$5** or **$10**', ['«bold|$5» or «bold|$10»']],
  ['$HOME/**a**/$USER', ['$HOME/«bold|a»/$USER']],
  ['`$a*b$` and `\\(x\\)`', ['«6|$a*b$» and «6|\\(x\\)»']],
  ['\\[not a link\\]', ['[not a link]']],
  ['**so $a*b$**', ['«bold|so $a*b$»']],
  ['$$\nx\n$$\n**after**', ['$$', 'x', '$$', '', '«bold|after»']],
  ['$$ is the PID\n\n**after**', ['$$ is the PID', '', '«bold|after»']],
  ['$$\nnever closed\n## Next', ['$$', 'never closed', '', '«bold|## Next»']],
  ['- $$\n  a\n  =\n  $$', ['- $$', '  a', '  =', '  $$']],
  ['**重要：**これは**「強調」**です', ['«bold|重要：»これは«bold|「強調」»です']],
  ['**강조(a)**는 ~~「消」~~了', ['«bold|강조(a)»는 «strike|「消」»了']],
  ['- [ ] a\n- [x] **b**\n    - [X] c\n- [x](y)', ['☐ a', '☑ «bold|b»', '    ☑ c', '', '- x («6 underline|y»)']],
  ['1. [ ] a', ['«12|1.» ☐ a']],
  ['[https://a.com](https://a.com) <https://b.com>', ['«6 underline|https://a.com» «6 underline|https://b.com»']],
])('%j reads %j', (source, expected) => {
  expect(rows(source)).toEqual(expected);
});

test('bars in a formula do not end its cell', () => {
  expect(rows('| a | b |\n|-|-|\n| $|x|$ | y |').at(-1)).toMatch(/^ \$\|x\|\$ +y$/);
});

test('a screen reader gets whole lines, and each value of a table beside its heading', () => {
  const options = { width: 40, theme: { ...theme, screenReader: true } };
  expect(advanceMarkdown('One.\nTw', MARKDOWN_START, options, false).tail.map(lineText)).toEqual(['One.']);
  expect(renderMarkdown('| a | b |\n|-|-|\n| 1 | 2 |', options).map(lineText)).toEqual([' a  1', ' b  2']);
});
