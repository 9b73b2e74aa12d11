import fc from 'fast-check';
import { expect, test } from 'vitest';
import { highlight, languageOfPath } from '../../src/markdown/highlight.js';
import { lineText } from '../../src/text/line.js';
import { DEFAULT_THEME, type Theme } from '../../src/text/theme.js';
import { graphemes } from '../../src/text/width.js';
import { FUZZ } from '../support/fuzz.js';
import { styled } from '../text/styled.js';

const NAMES = { cdd6f4: 'text', '89b4fa': 'blue', '94e2d5': 'teal', a6e3a1: 'green', fab387: 'peach', cba6f7: 'mauve' };

function colored(code: string, language: string | undefined, theme: Theme = DEFAULT_THEME): string {
  const text = highlight(code, language, theme).map(styled).join('\n');
  return Object.entries(NAMES).reduce((named, [hex, name]) => named.replaceAll(`#${hex}`, name), text);
}

test.each([
  ['echo "no" >&2; exit 2', '«blue|echo» «green|"no"» «teal|>&»«peach|2»«teal|;» «blue|exit» «text|2»'],
  ["python3 -c 'a b'", "«blue|python3» «#9399b2|-»«#eba0ac|c» «green|'a b'»"],
  ['X=1 make a#b # c', '«text|X»«teal|=»«green|1» «blue|make» «text|a#b» «#9399b2|# c»'],
  [
    'for f in a; do ls; done',
    '«mauve|for» «text|f» «mauve|in» «text|a»«teal|;» «mauve|do» «blue|ls»«teal|;» «mauve|done»',
  ],
  ['cat <<END\nit; "\nEND\nls', '«blue|cat» «teal|<<»«mauve|END»\n«green|it; "»\n«mauve|END»\n«blue|ls»'],
])('shell: %j', (code, expected) => {
  expect(colored(code, 'bash')).toBe(expected);
});

test('TypeScript has the colours that Codex gives it', () => {
  expect(colored('const a: number = 42; // b', 'TS')).toBe(
    '«mauve|const» «text|a»«teal|:» «mauve|number» «teal|=» «peach|42»«#9399b2|;» «#9399b2|// b»',
  );
});

test.each([
  ['type A = B', '«mauve|type» «#f9e2af|A» «teal|=» «#f9e2af|B»'],
  ['type = a.if', '«text|type» «teal|=» «text|a»«teal|.»«text|if»'],
  ['(a) => f(a)', '«#9399b2|(»«#eba0ac|a»«#9399b2|)» «mauve|=>» «blue|f»«#9399b2|(»«text|a»«#9399b2|)»'],
  ["<p>it's</p>", "«teal|<»«blue|p»«teal|>»«text|it's»«teal|</»«blue|p»«teal|>»"],
])('TypeScript: %j', (code, expected) => {
  expect(colored(code, 'tsx')).toBe(expected);
});

test.each(['js', 'py', 'sh'])('%s cuts no grapheme in two', (language) => {
  const code = 'a 👩‍👩‍👧b 1\ufe0f\u20e3 "x"\u0301 🇯🇵';
  const [line = []] = highlight(code, language, DEFAULT_THEME);
  expect(line.flatMap(({ text }) => graphemes(text))).toEqual(graphemes(code));
});

test('colours follow the background and the depth', () => {
  expect(colored('def', 'py', { depth: 24, background: [255, 255, 255] })).toBe('«#8839ef|def»');
  expect(colored('def', 'py', { depth: 4 })).toBe('«5|def»');
  expect(colored('def', 'py', { depth: 1 })).toBe('def');
});

test.each([undefined, 'nosuch', 'constructor', '../core'])('the language %s is plain', (language) => {
  expect(colored('if a\nb', language)).toBe('if a\nb');
});

test('a very long line is plain', () => {
  const code = 'if (a) b; '.repeat(200);
  expect(colored(code, 'js')).toBe(code);
});

test.each([
  ['src/a.test.tsx', 'typescript'],
  ['C:\\a.b\\Makefile', 'makefile'],
  ['/home/me/.zshrc', 'bash'],
  ['a.', undefined],
])('%s is in %s', (path, language) => {
  expect(languageOfPath(path)).toBe(language);
});

test('highlighting never changes the text', () => {
  const unit = fc.constantFrom(...'a1 \n\n"\'`$\\#<>&|;(){}=-/*日', '<<a', '--a=', 'for ', '<a>');
  const languages = fc.constantFrom('sh', 'sh', 'ts', 'html', 'py');
  const property = fc.property(fc.string({ unit, maxLength: 30, size: 'max' }), languages, (code, language) => {
    expect(highlight(code, language, DEFAULT_THEME).map(lineText)).toEqual(code.split('\n'));
  });
  fc.assert(property, { ...FUZZ, numRuns: FUZZ.numRuns * 5 });
});
