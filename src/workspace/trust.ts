import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { tableIn } from '../codex/config.js';
import type { Connection } from '../codex/connection.js';
import { maybeText, reader } from '../protocol/fields.js';
import { checkoutOf } from '../system/checkout.js';

const readProject = reader({ trust_level: maybeText });

/** A folder that Codex has no opinion of, and the repository that an answer would be saved for. */
export function undecidedFolder(
  { server, setup }: Connection,
  folder: string,
): { cwd: string; root: string } | undefined {
  // We cannot look for the repository of a folder on another machine.
  const cwd = server.kind === 'remote' ? folder : realpathSync(folder);
  const root = server.kind === 'remote' ? cwd : (repositoryRoot(cwd) ?? cwd);
  const projects = tableIn(setup.config, 'projects');
  const isDecided = [folder, cwd, root].some((known) => readProject(projectEntry(projects, known)).trust_level);
  return isDecided ? undefined : { cwd, root };
}

/** The entry of `[projects]` for a folder. On Windows, Codex ignores the case of letters and a `\\?\` prefix. */
export function projectEntry(
  projects: Readonly<Record<string, unknown>>,
  folder: string,
  platform: NodeJS.Platform = process.platform,
): unknown {
  if (Object.hasOwn(projects, folder) || platform !== 'win32') return projects[folder];
  const plain = (name: string): string => name.replace(/^\\\\\?\\/, '').toLowerCase();
  return Object.entries(projects).find(([name]) => plain(name) === plain(folder))?.[1];
}

function repositoryRoot(folder: string): string | undefined {
  const checkout = checkoutOf(folder);
  const marker = checkout && path.join(checkout, '.git');
  return (marker && statSync(marker).isFile() && mainWorktree(marker)) || checkout;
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
