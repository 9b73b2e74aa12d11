import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'smol-toml';
import { messageOf, UserError } from '../errors.js';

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

/** One of Codex's TOML files, or nothing if there is no such file. */
export function readCodexConfig(file: string): Readonly<Record<string, unknown>> | undefined {
  try {
    return existsSync(file) ? parse(readFileSync(file, 'utf8'), { integersAsBigInt: 'asNeeded' }) : undefined;
  } catch (error) {
    throw new UserError(`${file} could not be read: ${messageOf(error)}`);
  }
}
