import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { classify } from '../../src/shell/classify.js';
import { scriptOf } from '../../src/shell/command.js';
import { plainCommands } from '../../src/shell/script.js';
import { joinWords, splitWords } from '../../src/shell/words.js';
import { FUZZ } from '../support/fuzz.js';

const character = fc.constantFrom(...' \t\n\'"\\$`!^&|;<>()#*~={}ab-/é🙂');
const word = fc.string({ unit: character });
const token = fc.constantFrom(...'cat ls rg sed awk xargs cd head find -n -e -- 1,5p | && ; constructor'.split(' '));
const script = fc.array(fc.oneof(token, token, word)).map((parts) => parts.join(' '));

test.each([
  [`/bin/zsh -lc "sed -n '1,9p' a"`, "sed -n '1,9p' a"],
  [`bash -c 'echo '"'"'a'"'"`, "echo 'a'"],
  ["pwsh -Command 'echo a'", 'echo a'],
  [`"C:\\\\Windows\\\\powershell.exe" -NoProfile -Command 'dir a'`, 'dir a'],
  ["bash -lc 'a' b", "bash -lc 'a' b"],
  ["bash -lc 'left open", "bash -lc 'left open"],
  [['git', 'commit', '-m', "it's"], `git commit -m "it's"`],
  [[], ''],
])('the script of %j is %j', (command, expected) => {
  expect(scriptOf(command)).toBe(expected);
});

test('splitting undoes joining', () => {
  fc.assert(
    fc.property(fc.array(word), (words) => void expect(splitWords(joinWords(words))).toEqual(words)),
    FUZZ,
  );
});

test.skipIf(process.platform === 'win32')('a real shell reads joined words back', () => {
  const words = fc.sample(word, { ...FUZZ, numRuns: 500 });
  const printed = execFileSync('sh', ['-c', `printf '%s\\0' ${joinWords(words)}`], { encoding: 'utf8' });
  expect(printed.split('\0').slice(0, -1)).toEqual(words);
});

test('any script comes back out of its wrapper, and is classified the same in both forms', () => {
  const property = fc.property(script, (text) => {
    const argv = ['bash', '-lc', text];
    expect(scriptOf(joinWords(argv))).toBe(text);
    expect(classify(joinWords(argv))).toEqual(classify(argv));
  });
  fc.assert(property, FUZZ);
});

test('a plain script stops being one when a redirect or a substitution is added', () => {
  const property = fc.property(script, fc.constantFrom(' > f', ' $(x)', ' "`x`"', ' &'), (text, addition) => {
    expect(plainCommands(text) && plainCommands(text + addition)).toBeUndefined();
  });
  fc.assert(property, FUZZ);
});

test('a script of megabytes overflows no stack', () => {
  const huge = `rg "${'\\"'.repeat(500_000)}" ${'a '.repeat(200_000)}`;
  expect(classify(joinWords(['sh', '-c', huge]))).toHaveLength(1);
});
