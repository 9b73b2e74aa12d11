import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { UserError } from '../errors.js';
import { withSafePath } from './programs.js';

/** What Ctrl+C and Ctrl+\ send to the editor and to us alike. */
const KEYBOARD_SIGNALS = ['SIGINT', 'SIGQUIT'] as const;

/** Opens `text` in the user's editor, which takes over the terminal, and gives back what was saved. */
export async function editExternally(text: string, env: NodeJS.ProcessEnv): Promise<string> {
  const editor = env.VISUAL?.trim() || env.EDITOR?.trim();
  if (!editor) throw new UserError('Cannot open external editor: set $VISUAL or $EDITOR before starting codex-ink.');
  const { execa } = await import('execa');
  const folder = await mkdtemp(path.join(os.tmpdir(), 'codex-ink-'));
  let isInterrupted = false;
  const restoreSignals = divertKeyboardSignals(() => {
    isInterrupted = true;
  });
  try {
    const file = path.join(folder, 'prompt.md');
    await writeFile(file, text, { mode: 0o600 });
    const options = { env: withSafePath({ ...process.env, ...env }), stdio: 'inherit', reject: false } as const;
    // As with git, the setting is a shell command. The trap keeps the shell waiting for an editor that survives Ctrl+C.
    const { failed, exitCode, signal } = await (process.platform === 'win32'
      ? execa(`${editor} "${file}"`, { ...options, shell: true })
      : execa('/bin/sh', ['-c', `trap : INT QUIT; ${editor} "$1"`, 'sh', file], options));
    // Ctrl+C is how people stop waiting for an editor in another window, after they have saved.
    if (failed && !isInterrupted) {
      throw new UserError(`Failed to open editor: ${editor} ended with ${signal ?? `exit code ${exitCode}`}.`);
    }
    return (await readFile(file, 'utf8')).replaceAll('\r\n', '\n').trimEnd();
  } finally {
    await rm(folder, { recursive: true, force: true });
    restoreSignals();
  }
}

/** Until the returned function is called, only `listener` hears these signals. */
function divertKeyboardSignals(listener: () => void): () => void {
  const usual = KEYBOARD_SIGNALS.flatMap((name) => process.listeners(name).map((each) => [name, each] as const));
  for (const name of KEYBOARD_SIGNALS) process.on(name, listener);
  for (const [name, each] of usual) process.off(name, each);
  return () => {
    for (const [name, each] of usual) process.on(name, each);
    for (const name of KEYBOARD_SIGNALS) process.off(name, listener);
  };
}
