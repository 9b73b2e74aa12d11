import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { PROJECT } from './support/paths.js';
import { writeFiles } from './support/world.js';

const manual = readFileSync(path.join(PROJECT, 'docs/architecture.md'), 'utf8');
const ROWS: string[][] = [...manual.matchAll(/^\| (`(?:src\/|components).*?) \|/gm)].map(
  ([, cell = '']) => cell.match(/[\w/-]+/g) ?? [],
);
const FOLDERS = ROWS.flat();
const rowOf = (folder: string) => ROWS.findIndex((row) => row.includes(folder));

test('the manual names every folder', () => {
  const inSource = readdirSync(path.join(PROJECT, 'src'), { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  expect(FOLDERS.toSorted()).toEqual(['components', ...inSource.map(({ name }) => `src/${name}`)].sort());
});

test('Biome refuses every import that does not point down the table, and no other', async () => {
  const root = mkdtempSync(path.join(tmpdir(), 'layers-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  copyFileSync(path.join(PROJECT, 'biome.json'), path.join(root, 'biome.json'));
  const pairs = FOLDERS.flatMap((from) =>
    FOLDERS.filter((to) => to !== from).map((to) => ({ from, to, file: `${from}/to-${path.basename(to)}.ts` })),
  );
  writeFiles(
    root,
    Object.fromEntries(pairs.map(({ from, to, file }) => [file, `import '${path.relative(from, to)}/x.js';\n`])),
  );
  const args = ['lint', '--vcs-enabled=false', '--reporter=github', '--max-diagnostics=none'];
  const { stdout } = await execa('biome', args, { cwd: root, localDir: PROJECT, preferLocal: true, reject: false });
  const refused = Array.from(
    stdout.matchAll(/noRestrictedImports,file=(?:.*?layers-\w+\/)?([^,]+)/g),
    ([, file]) => file,
  );
  const upward = pairs.filter(({ from, to }) => rowOf(to) <= rowOf(from)).map(({ file }) => file);
  expect(refused.sort()).toEqual(upward.sort());
});
