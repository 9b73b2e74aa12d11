import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { CodexError } from '../../codex/errors.js';
import { isOldestRelease } from '../../codex/setup.js';
import { UserError } from '../../errors.js';
import { hasHadTurn } from '../../thread/thread.js';
import { displayPath } from '../../view/format.js';
import { forkThread, startThreadLike } from '../../workspace/open.js';
import type { ThreadHandle } from '../../workspace/thread-handle.js';
import { ensureTrust } from '../session/trust.js';
import type { CommandContext } from './context.js';
import { typedPath } from './typed-path.js';

export function showFolder({ thread, workspace }: CommandContext): void {
  const hint = workspace.isRemote ? '(on the remote server)' : undefined;
  thread.notify('info', `Current working directory: ${thread.state.settings.cwd}`, hint);
}

/** As in Codex, the work carries on in a fork, since only a thread that is being opened loads a folder's settings. */
export async function changeFolder(context: CommandContext, argument: string): Promise<void> {
  const { thread, workspace, focus, waitFor, ui } = context;
  const { cwd: left } = thread.state.settings;
  const cwd = argument ? await findFolder(context, argument) : left;
  if (cwd === left) return showFolder(context);
  if (focus.family.some(({ run }) => run.turn || run.terminals.length > 0))
    throw new UserError('Agents or background terminals are still at work in this folder. Use /stop first.');
  if (!(await ensureTrust(context, cwd))) return showFolder(context);
  await workspace.reloadSetup(cwd);
  const next = await waitFor('Changing the folder', openIn(context, cwd)).catch(async (error: unknown) => {
    await workspace.reloadSetup(left);
    throw error;
  });
  focus.replaceMain(next);
  const { settings, instructionSources } = next.state;
  const files = instructionSources.map((file) => displayPath(file, { cwd, home: ui.display.view.home }));
  const instructions =
    hasHadTurn(next.state) && isOldestRelease(workspace.setup)
      ? "This Codex release keeps the old folder's AGENTS.md until you use /new."
      : files.length > 0 && `Instructions: ${files.join(', ')}`;
  const facts = [
    settings.sandboxPolicy?.type === 'workspaceWrite' && "The sandbox's writable folder has moved here too.",
    instructions,
  ];
  for (const text of [`Working directory changed to: ${cwd}`, facts.filter(Boolean).join(' ')])
    if (text) next.notify('info', text);
}

/** The server is asked, as the folder may be on another machine. */
async function findFolder({ thread, workspace }: CommandContext, typed: string): Promise<string> {
  const { isRemote, client } = workspace;
  if (isRemote && typed.startsWith('~'))
    throw new UserError("The remote server's home is not known. Give the whole path.");
  const folder = (isRemote ? path.posix : path).resolve(thread.state.settings.cwd, typedPath(typed));
  const found = await client.request('fs/getMetadata', { path: folder }).catch((error: unknown) => {
    throw error instanceof CodexError ? new UserError(`Cannot change to ${folder}: ${error.message}`) : error;
  });
  if (!found.isDirectory) throw new UserError(`Cannot change to ${folder}: it is not a folder.`);
  return isRemote ? folder : realpath(folder);
}

async function openIn({ thread, workspace }: CommandContext, cwd: string): Promise<ThreadHandle> {
  const wanted = { ...thread.state.settings, cwd };
  if (!hasHadTurn(thread.state)) return startThreadLike(workspace, wanted);
  return forkThread(workspace, (await thread.request('thread/read', {})).thread, wanted);
}
