import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { transformSync } from 'esbuild';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { CLI, PROJECT } from '../support/paths.js';
import { openTerminal } from '../support/session.js';

const read = (name: string): string => fs.readFileSync(path.join(PROJECT, name), 'utf8');
const built = (entry: string): string => JSON.stringify(pathToFileURL(path.join(CLI, '../lib', entry)));
const STREAM = read('fixtures/codex-0.177.4/commands.exec.jsonl');
const FIRST_COMMAND_ENDS = STREAM.indexOf('\n', STREAM.indexOf('"item.started"')) + 1;

/** Node's arguments for running an example on the library as it was built. */
function exampleArguments(name: string): string[] {
  const code = transformSync(read(`examples/${name}`), { loader: 'tsx' })
    .code.replace('"codex-ink/components"', built('components/index.js'))
    .replace('"codex-ink"', built('src/index.js'));
  return ['--input-type=module', '--eval', code];
}

test('the status card follows a stream as it is written', async () => {
  const example = execa(process.execPath, exampleArguments('status-card.ts'), { cwd: PROJECT });
  const cards: unknown[] = [];
  example.stdin.write(STREAM.slice(0, FIRST_COMMAND_ENDS));
  for await (const line of example) {
    cards.push(JSON.parse(line));
    if (line.includes('Running echo')) example.stdin.end(STREAM.slice(FIRST_COMMAND_ENDS));
  }
  expect(cards).toContainEqual({
    status: 'Working',
    doing: ['• Running echo started; sleep 2; echo done'],
    failures: 0,
  });
  expect(cards.at(-1)).toEqual({ status: 'completed', doing: [], failures: 1, answer: 'Finished.', tokens: 8960 });
});

test('the Ink app draws each cell once, above its own box', async () => {
  const pipe = ['sh', '-c', 'printf %s "$STREAM" | "$@"', 'sh', process.execPath];
  const env = { PATH: process.env.PATH ?? '', STREAM };
  const terminal = openTerminal([...pipe, ...exampleArguments('ink-app.tsx')], { cwd: PROJECT, env, rows: 60 });
  await terminal.waitFor('Nightly fixer: completed');
  expect(terminal.text().match(/Ran seq 1 40|… \+36 lines|Running|Working|Nightly fixer/g)).toEqual([
    'Ran seq 1 40',
    '… +36 lines',
    'Nightly fixer',
  ]);
  expect((await terminal.exited).exitCode).toBe(0);
});

test('the main entry point loads no React', async () => {
  const probe = `await import(${built('src/index.js')}); console.log(Object.keys(require.cache))`;
  const { stdout } = await execa(process.execPath, ['--eval', `(async () => { ${probe} })()`]);
  expect(stdout).not.toMatch(/node_modules.react\W/);
});

test('the manual holds both examples and names every export', async () => {
  const page = read('docs/library.md');
  for (const name of fs.readdirSync(path.join(PROJECT, 'examples'))) expect(page).toContain(read(`examples/${name}`));
  const exported = { ...(await import('../../src/index.js')), ...(await import('../../components/index.js')) };
  expect(Object.keys(exported).filter((name) => !new RegExp(`\`<?${name}\\b`).test(page))).toEqual([]);
});
