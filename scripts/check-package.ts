// Installs the package outside the checkout, from `npm pack`'s tarball and from a git URL, and uses it there.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { $ } from 'execa';
import { PROJECT } from '../test/support/paths.js';
import { run, say } from '../test/support/steps.js';
import { KEY, Terminal } from '../test/support/terminal.js';
import { createWorld, writeFiles } from '../test/support/world.js';

const HOST_FILES = {
  'package.json': '{ "private": true, "type": "module" }',
  'use.ts': `import * as core from 'codex-ink';
import * as components from 'codex-ink/components';

type Typed<Module> = { [Name in keyof Module]: 0 extends 1 & Module[Name] ? never : Module[Name] };
export const typed: [Typed<typeof core>, Typed<typeof components>] = [core, components];
`,
  'load.js': `import { createRequire } from 'node:module';

const names = Object.keys(await import(process.argv[2]));
const loadsReact = Object.keys(createRequire(import.meta.url).cache).some((file) => /node_modules.react\\W/.test(file));
console.log(JSON.stringify({ names, loadsReact }));
`,
};

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'codex-ink-package-'));
try {
  const { stdout } = await $({ cwd: PROJECT, lines: true })`npm pack --silent --pack-destination ${scratch}`;
  await checkRoute('tarball', path.join(scratch, stdout.at(-1) ?? ''));
  await checkRoute('git', `git+${pathToFileURL(PROJECT)}`);
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}

async function checkRoute(route: string, specifier: string): Promise<void> {
  const host = path.join(scratch, route);
  writeFiles(host, HOST_FILES);
  await $({ cwd: host })`npm install --no-audit --no-fund --prefer-offline ${specifier} @types/react@19 @types/node@20`;
  const installed = fs.readdirSync(path.join(host, 'node_modules'), { recursive: true, encoding: 'utf8' });
  assert.deepEqual(
    installed.filter((file) => file.endsWith('.node')),
    [],
    'It installs no native module.',
  );
  const notices = fs.readFileSync(path.join(host, 'node_modules/codex-ink/dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  assert.match(
    notices,
    /^react [\d.]+ \(MIT\)\n\nMIT License\n\nCopyright/m,
    'It has the licences of what it bundles.',
  );
  await checkEntryPoints(host);
  await checkLiveTurn(path.join(host, 'node_modules/.bin/codex-ink'));
  console.log(`${route}: installs, imports with its types and runs a live turn`);
}

async function checkEntryPoints(host: string): Promise<void> {
  const inHost = $({ cwd: host, preferLocal: true, localDir: PROJECT });
  for (const [entry, needsReact] of Object.entries({ 'codex-ink': false, 'codex-ink/components': true })) {
    const { names, loadsReact } = JSON.parse((await inHost`node load.js ${entry}`).stdout);
    assert.notEqual(names.length, 0, `${entry} has exports.`);
    assert.equal(loadsReact, needsReact, `${entry} loads ${needsReact ? "the host's" : 'no'} React.`);
  }
  await inHost`tsc --noEmit --strict --module nodenext --target es2023 --types node use.ts`;
}

async function checkLiveTurn(bin: string): Promise<void> {
  const world = await createWorld({ steps: [[run('seq 1 3')], [say('```ts\nconst answer = 42;\n```\n\nFinished.')]] });
  const terminal = new Terminal([bin, 'Count to three'], world);
  try {
    await terminal.waitFor(/Ran seq 1 3.*const answer = 42;.*Finished\./s);
    await terminal.waitForGone('esc to interrupt');
    terminal.press(KEY.ctrl('d'));
    assert.equal((await terminal.exited).exitCode, 0);
  } finally {
    await terminal.close();
    world.close();
  }
}
