import path from 'node:path';
import which from 'which';

/**
 * The absolute path of a program. A bare name is looked up in the absolute folders of PATH alone, because Windows,
 * and an empty or relative entry anywhere, would otherwise run a file from the repository that we were started in.
 */
export function findProgram(name: string, env: NodeJS.ProcessEnv = process.env): string | undefined {
  const candidates = path.basename(name) === name ? pathFolders(env).map((it) => path.join(it, name)) : [name];
  for (const candidate of candidates) {
    const found = which.sync(path.resolve(candidate), { nothrow: true });
    if (found !== null) return found;
  }
  return undefined;
}

/** `env` for a program that looks up others by name, so that it cannot find them in the working folder either. */
export function withSafePath(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const PATH = pathFolders(env).join(path.delimiter);
  // An empty PATH would mean the working folder.
  return { ...env, [pathKey(env)]: PATH || path.sep, NoDefaultCurrentDirectoryInExePath: '1' };
}

function pathFolders(env: NodeJS.ProcessEnv): string[] {
  const entries = (env[pathKey(env)] ?? '').split(path.delimiter);
  return entries.map((entry) => entry.replace(/^"(.*)"$/, '$1')).filter((entry) => path.isAbsolute(entry));
}

/** Windows spells it `Path`. */
function pathKey(env: NodeJS.ProcessEnv): string {
  return 'PATH' in env ? 'PATH' : (Object.keys(env).find((key) => key.toUpperCase() === 'PATH') ?? 'PATH');
}
