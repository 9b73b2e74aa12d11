// Tries, under Wine, how the built command finds programs on Windows. Codex's own program does not run there, so batch
// files stand in for it. Give it the path of a Windows node.exe: npm run wine -- PATH
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { build } from 'esbuild';
import { execa } from 'execa';
import { CLI, PROJECT } from '../test/support/paths.js';
import { writeFiles } from '../test/support/world.js';

const PLANTED = '@echo off\r\necho %0>> planted-ran\r\n';
// No editor is planted: Windows' cmd.exe is told to skip the working folder by a variable that Wine's ignores.
const FILES = {
  ...Object.fromEntries(['codex', 'git'].map((name) => [`repo/${name}.cmd`, PLANTED])),
  'bin/codex.cmd': '@echo off\r\necho installed codex\r\n',
  'bin/git.cmd': '@echo off\r\necho installed git\r\n',
  'bin/editor.cmd': '@echo off\r\necho edited> %1\r\n',
};

/** What a session would do, which has no console here. */
const SESSION_PARTS = `
import { projectEntry } from './src/system/codex-config.js';
import { editExternally } from './src/system/external-editor.js';
import { git } from './src/system/git.js';
import { appendPromptHistory, readPromptHistory } from './src/system/prompt-history.js';

const parts = {
  git: () => git('.', ['status']),
  editor: () => editExternally('draft', { EDITOR: 'editor' }),
  trust: () => projectEntry({ [process.cwd().toLowerCase()]: 'trusted' }, process.cwd().toUpperCase()),
  async history() {
    for (const text of ['old', 'new']) await appendPromptHistory('..', 'thread', text, { max_bytes: 80 });
    return (await readPromptHistory('..')).join();
  },
};
console.log(await parts[process.argv[2]]());`;

const node = path.resolve(process.argv[2] ?? assert.fail('Give the path of a Windows node.exe.'));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'codex-ink-wine-'));
const inScratch = (name: string): string => path.join(scratch, name);
const onWindows = (file: string): string => `Z:${file.replaceAll('/', '\\')}`;
const wineEnv = { WINEPREFIX: inScratch('prefix'), WINEDEBUG: '-all', WINEDLLOVERRIDES: 'mscoree,mshtml=' };

try {
  writeFiles(scratch, FILES);
  await build({
    stdin: { contents: SESSION_PARTS, resolveDir: PROJECT },
    banner: { js: "import { createRequire as from } from 'node:module'; const require = from(import.meta.url);" },
    outfile: inScratch('parts.mjs'),
    bundle: true,
    platform: 'node',
    format: 'esm',
  });
  await execa('wine', ['winecfg', '-v', 'win10'], { env: wineEnv, stdio: 'ignore' });
  await check('codex comes from PATH', [CLI, 'ask', '-q', 'hi'], /^installed codex/);
  await check('a missing Codex gets the hint', [CLI, 'ask', 'hi'], /not found.*npm install -g/, []);
  await check('git comes from PATH', [inScratch('parts.mjs'), 'git'], /^installed git/);
  await check('the editor runs', [inScratch('parts.mjs'), 'editor'], /^edited/);
  await check('trust ignores case', [inScratch('parts.mjs'), 'trust'], /^trusted/);
  await check('the prompt history is trimmed', [inScratch('parts.mjs'), 'history'], /^new/);
} finally {
  await execa('wineserver', ['--wait'], { env: wineEnv, reject: false });
  fs.rmSync(scratch, { recursive: true, force: true });
}

async function check(
  claim: string,
  [script = '', ...args]: string[],
  wanted: RegExp,
  folders = ['bin'],
): Promise<void> {
  const WINEPATH = ['.', ...folders.map(inScratch).map(onWindows)].join(';');
  const env = { ...wineEnv, WINEPATH, CODEX_HOME: onWindows(inScratch('home')) };
  // Node cannot use the pipes of a Linux parent under Wine.
  const redirected = 'wine "$@" < /dev/null > ../output 2>&1';
  const options = { cwd: inScratch('repo'), env, reject: false, timeout: 60_000 };
  await execa('sh', ['-c', redirected, 'sh', node, onWindows(script), ...args], options);
  const output = fs.readFileSync(inScratch('output'), 'utf8');
  assert.ok(!fs.existsSync(inScratch('repo/planted-ran')), `${claim}: a program of the working folder ran.`);
  assert.match(output, wanted, `${claim}: ${output}`);
  console.log(`ok: ${claim}`);
}
