import { existsSync, readdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { findProgram } from '../system/programs.js';

const NPM_LAUNCHER = path.join('@openai', 'codex', 'bin', 'codex.js');

/**
 * The program to start for `name`. What npm puts on PATH is a Node script that starts the native Codex. Going straight
 * to that saves a second Node's start and memory and, on Windows, a `cmd.exe` that looks for `node` in the working folder.
 */
export function findCodex(name: string): string | undefined {
  const found = findProgram(name);
  if (found === undefined) return undefined;
  const isShim = path.basename(found).toLowerCase() === 'codex.cmd';
  const launcher = isShim ? path.join(found, '../node_modules', NPM_LAUNCHER) : realpathSync.native(found);
  return (launcher.endsWith(path.sep + NPM_LAUNCHER) && nativeCodex(path.join(launcher, '../..'))) || found;
}

/** The package for this platform lies inside `@openai/codex` or beside it. */
function nativeCodex(root: string): string | undefined {
  const name = `codex-${process.platform}-${process.arch}`;
  const vendors = [path.join(root, 'node_modules/@openai', name, 'vendor'), path.join(root, '..', name, 'vendor')];
  const vendor = vendors.find(existsSync);
  const [target] = vendor === undefined ? [] : readdirSync(vendor);
  const program = process.platform === 'win32' ? 'codex.exe' : 'codex';
  return vendor && target && findProgram(path.join(vendor, target, 'bin', program));
}
