// Holds our command line against the help of the Codex under test, so that a new flag or command fails here.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { CODEX_COMMANDS, reasonToRefuse } from '../../src/cli/codex-only.js';
import { COMMANDS, ROOT } from '../../src/cli/commands.js';
import { createOption } from '../../src/cli/options.js';
import { runCommandLine } from '../../src/cli/program.js';
import { CODEX } from '../support/paths.js';
import { scratchFolder } from '../system/scratch.js';

function codex(...args: string[]): string {
  return execFileSync(CODEX, args, { env: { CODEX_HOME: scratchFolder() }, encoding: 'utf8', stdio: 'pipe' });
}

test.each(['', 'resume', 'fork', 'exec', 'exec resume', 'exec fork'])(
  'each flag of `codex %s` is taken, or refused with a reason',
  async (line) => {
    const words = line.split(' ').filter(Boolean);
    const spec = COMMANDS.find(({ name }) => name === words[0]) ?? ROOT;
    const ours = [...spec.options.map(createOption).flatMap(({ short, long }) => [short, long]), '-h', '--help'];
    const listed = codex(...words, '--help').matchAll(/^ {2}(?:(-\w), | {4})(--[\w-]+)/gm);
    const theirs = [...listed].flatMap(([, short, long]) => [short, long].flatMap((flag) => flag ?? []));
    expect(theirs).toContain('--config');
    for (const flag of theirs.filter((each) => !ours.includes(each))) {
      expect(reasonToRefuse(flag, spec.name), flag).toBeDefined();
      await expect(runCommandLine([...words, flag])).rejects.toThrow(`${flag} is refused: `);
    }
  },
);

test('each command of Codex, hidden ones too, is ours or refused', async () => {
  const theirs = Array.from(codex('completion', 'bash').matchAll(/^ +codex,([\w-]+)\)/gm), ([, name]) => name);
  const ours = [...COMMANDS.flatMap(({ name, aliases = [] }) => [name, ...aliases]), 'help'];
  expect(theirs).toContain('sandbox');
  expect([...ours, ...CODEX_COMMANDS]).toEqual(expect.arrayContaining(theirs));
  for (const name of CODEX_COMMANDS) await expect(runCommandLine([name, '--x'])).rejects.toThrow(`codex ${name}`);
});

test('no command of `codex exec` is taken for a prompt', async () => {
  const [, commands = ''] = /Commands:\n(.*?)\n\n/s.exec(codex('exec', '--help')) ?? [];
  const names = commands.match(/(?<=^ {2})\w+/gm) ?? [];
  expect(names).toContain('review');
  for (const name of names)
    await expect(runCommandLine(['exec', name])).rejects.toThrow('is a command of `codex exec`');
});
