import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { trustDialog } from '../../dialogs/trust.js';
import { maybeText, reader, table } from '../../protocol/fields.js';
import { untilUndisturbed } from '../attention.js';
import type { Chat } from '../chat.js';
import { saveConfig } from '../server/save-config.js';

const readProjects = reader({ projects: table });
const readProject = reader({ trust_level: maybeText });

/**
 * Asks about a folder that Codex has no opinion of. This must come before any thread there:
 * the server would save the folder as trusted and run its MCP commands. False if the user says no.
 */
export async function ensureTrust(chat: Chat, folder: string): Promise<boolean> {
  const cwd = realpathSync(folder);
  const root = repositoryRoot(cwd) ?? cwd;
  const { projects } = readProjects(chat.setup.config);
  if ([folder, cwd, root].some((known) => readProject(projects[known]).trust_level !== undefined)) return true;
  await untilUndisturbed(chat.app);
  if (!(await chat.app.ask(trustDialog({ cwd, root })))) return false;
  await saveConfig(chat, { [`projects.${JSON.stringify(root)}.trust_level`]: 'trusted' });
  const config = { ...chat.setup.config, projects: { ...projects, [root]: { trust_level: 'trusted' } } };
  chat.setup = { ...chat.setup, config };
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
