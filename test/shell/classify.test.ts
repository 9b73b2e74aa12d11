import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { classify } from '../../src/shell/classify.js';
import { scriptOf } from '../../src/shell/command.js';
import { recordsOf } from '../protocol/play.js';

interface Recorded {
  command: string;
  commandActions: { type: string; command: string; name?: string; path?: string | null; query?: string | null }[];
}

/** Codex 0.141.0 files all of these under Explored. */
const MAY_WRITE = [
  "find . -name '*.tmp' -delete",
  "find . -type f -exec rm '{}' ';'",
  "find . -name '*.o' -exec rm {} \\;",
  "find . -name '*.md' -execdir touch x ';'",
  'find . -fprint list.txt',
  'fd -e tmp -x rm',
  'fd tmp --exec-batch rm',
  'rg -l old | xargs rm',
  'rg -l old | xargs -I % mv % trash',
  "rg -l old | xargs sh -c 'touch x'",
  'rg --pre ./convert x',
  'cat a.txt; sed -i s/x/y/ b.txt',
  'cat a.txt; sed -Ei.bak s/x/y/ b.txt',
  'cat a.txt; sed --in-place s/x/y/ b.txt',
  "sed -i -n '1,5p' a.txt",
  "cat a.txt | sed 'w copy.txt'",
  "cat a.txt | sed 's/a/b/w copy.txt'",
  'cat a.txt | sed -f edit.sed',
  'cat a.txt | tee b.txt',
  'ls | tee -a log.txt',
  'cat a.txt | sort -o b.txt',
  'cat a.txt | sort --output=b.txt',
  'ls; uniq a.txt b.txt',
  `awk '{print > "out.txt"}' a.txt`,
  `awk '{print $1 | "sh"}' a.txt`,
  `awk '{system("rm " $1)}' a.txt`,
  "awk -i inplace '{print}' a.txt",
  'awk -f edit.awk a.txt b.txt',
  'tree -o tree.txt',
  'less -o copy.txt',
  'git grep -Ovim needle',
  `python3 -c "import pathlib; pathlib.Path('a').write_text('x')"`,
  `python3 -c "import os; [os.remove(f) for f in os.listdir('.')]"`,
];

const older = recordsOf<Recorded>('codex-0.141.0/actions.jsonl');
const newer = recordsOf<Recorded>('codex-0.177.4/actions.jsonl');

/** What the Explored cell is drawn from. Codex makes a read's path absolute, and nothing shows its command. */
function drawn(actions: readonly Recorded['commandActions'][number][]): unknown[] {
  if (actions.some(({ type }) => type === 'unknown')) return [];
  return actions.map(({ type, command, name, path: place, query }) => {
    if (type !== 'read') return [type.replace('Files', ''), command, place ?? null, query ?? null];
    return [type, name, path.posix.resolve('/home/dev/demo', place?.replace(/^~/, '/home/dev') ?? '')];
  });
}

function ours(command: string): readonly unknown[] {
  return drawn(classify(command).map((action) => ({ ...action, type: action.kind })));
}

function disagreements(recordings: readonly Recorded[]): Recorded[] {
  return recordings.filter(({ command, commandActions }) => `${ours(command)}` !== `${drawn(commandActions)}`);
}

function ofScript(script: string): readonly unknown[] {
  return classify(['bash', '-lc', script]);
}

describe('against real Codex', () => {
  test('differs from 0.141.0 only on commands that may write', () => {
    expect(older.length).toBeGreaterThan(250);
    expect(
      disagreements(older)
        .map(({ command }) => scriptOf(command))
        .sort(),
    ).toEqual(MAY_WRITE.toSorted());
  });

  test('differs from 0.177.4 only there too, or where the two releases differ', () => {
    const shared = disagreements(newer).filter((each) =>
      older.some((old) => JSON.stringify(old) === JSON.stringify(each)),
    );
    expect(MAY_WRITE).toEqual(expect.arrayContaining(shared.map(({ command }) => scriptOf(command))));
  });
});

test.each([
  ...MAY_WRITE,
  'find . \\-delete',
  "ls | sed -n -e p -e 'W out'",
  "ls | sed '1e date'",
  "ls | sed --expression='w out'",
  'ls | xargs -0 -n 1 -P 4 gzip',
  'ls | xargs xargs rm',
  'ls | xargs awk -i inplace 1',
  'ls | sort -ro out',
  'ls | uniq - out',
  `awk 'BEGIN { "date" | getline d }' a`,
  `awk '{ printf "%s;", $1 >> "out" }' a`,
  `awk '/"/ { print > "out" }' a`,
  `awk '{ print /;/ > "out" }' a`,
  'ack --pager=sh x',
])('%s is an ordinary command', (script) => {
  expect(ofScript(script)).toEqual([]);
});

test.each([
  "ls | sed 's/we/ew/g; /new/d'",
  'ls | tee /dev/null',
  'ls | xargs -I % wc -l %',
  `awk '$1 > 3 { print $2 }' a`,
  `awk '{ print $1 " | " $2 }' a`,
  'rg -o -i --pretty x',
])('%s only looks', (script) => {
  expect(ofScript(script)).toHaveLength(1);
});

test("a read's path follows cd and stays relative", () => {
  expect(ofScript('cd web && cat src/a.ts')).toEqual([
    { kind: 'read', command: 'cat src/a.ts', name: 'a.ts', path: 'web/src/a.ts' },
  ]);
});

test('arguments without a shell are classified as they stand', () => {
  expect(classify(['rg', '-n', 'a > b', 'web/src'])).toMatchObject([{ kind: 'search', query: 'a > b', path: 'web' }]);
  expect(classify(['yes', '|', 'ls'])).toMatchObject([{ kind: 'list' }]);
  expect(classify(['ls', '|', 'wc'])).toEqual([]);
  expect(classify("pwsh -Command 'cat a.txt'")).toEqual([]);
});
