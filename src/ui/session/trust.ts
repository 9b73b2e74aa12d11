import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { saveConfig, tableIn } from '../../codex/config.js';
import { trustDialog } from '../../dialogs/trust.js';
import { maybeText, reader } from '../../protocol/fields.js';
import { projectEntry } from '../../system/codex-config.js';
import type { CommandContext } from '../commands/context.js';

const readProject = reader({ trust_level: maybeText });

/**
 * Asks about a folder that Codex has no opinion of. This must come before any thread there:
 * the server would save the folder as trusted and run its MCP commands. False if the user says no.
 */
export async function ensureTrust(
  { workspace, overlays }: Pick<CommandContext, 'workspace' | 'overlays'>,
  folder: string,
): Promise<boolean> {
  const { config } = workspace.setup;
  // We cannot look for the repository of a folder on another machine.
  const cwd = workspace.isRemote ? folder : realpathSync(folder);
  const root = workspace.isRemote ? cwd : (repositoryRoot(cwd) ?? cwd);
  const projects = tableIn(config, 'projects');
  if ([folder, cwd, root].some((known) => readProject(projectEntry(projects, known)).trust_level)) return true;
  const leave = workspace.threads.some(({ link }) => link !== 'opening') ? 'stay' : 'quit';
  if (!(await overlays.askUnprompted(trustDialog({ cwd, root }, leave)))) return false;
  await saveConfig(workspace.client, { [`projects.${JSON.stringify(root)}.trust_level`]: 'trusted' });
  await workspace.reloadSetup(folder);
  return true;
}

/** Found without running git, which would obey the very folder that is in question. */
function repositoryRoot(folder: string): string | undefined {
  const marker = path.join(folder, '.git');
  if (existsSync(marker)) return statSync(marker).isFile() ? (mainWorktree(marker) ?? folder) : folder;
  const parent = path.dirname(folder);
  return parent === folder ? undefined : repositoryRoot(parent);
}

/** A linked worktree shares its repository's trust, but only if that repository lists it. */
function mainWorktree(marker: string): string | undefined {
  const target = /^gitdir: (.+)/.exec(readFileSync(marker, 'utf8'))?.[1]?.trim() ?? '';
  const gitDir = path.resolve(path.dirname(marker), target);
  const backLink = path.join(gitDir, 'gitdir');
  if (path.basename(path.dirname(gitDir)) !== 'worktrees' || !existsSync(backLink)) return undefined;
  const listed = path.resolve(gitDir, readFileSync(backLink, 'utf8').trim());
  return listed === marker ? path.resolve(gitDir, '../../..') : undefined;
}
