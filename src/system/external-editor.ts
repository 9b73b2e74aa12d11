import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { UserError } from '../errors.js';

/** Opens `text` in the user's editor, which takes over the terminal, and gives back what was saved. */
export async function editExternally(text: string, env: NodeJS.ProcessEnv): Promise<string> {
  const editor = env.VISUAL?.trim() || env.EDITOR?.trim();
  if (!editor) throw new UserError('Cannot open external editor: set $VISUAL or $EDITOR before starting codex-ink.');
  const folder = await mkdtemp(path.join(os.tmpdir(), 'codex-ink-'));
  try {
    const file = path.join(folder, 'prompt.md');
    await writeFile(file, text, { mode: 0o600 });
    // As with git, the setting is a shell command: it may carry arguments and quotes.
    const options = { env, stdio: 'inherit', reject: false } as const;
    const { failed, exitCode, signal } = await (process.platform === 'win32'
      ? execa(`${editor} "${file}"`, { ...options, shell: true })
      : execa('/bin/sh', ['-c', `${editor} "$1"`, 'sh', file], options));
    if (failed)
      throw new UserError(`Failed to open editor: ${editor} ended with ${signal ?? `exit code ${exitCode}`}.`);
    return (await readFile(file, 'utf8')).replaceAll('\r\n', '\n').trimEnd();
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
