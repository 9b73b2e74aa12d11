import fs from 'node:fs';
import path from 'node:path';

/** Every file's bytes, link's target and folder under `root`, apart from git's own. */
export function treeOf(root: string): Record<string, string> {
  const names = fs.readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((name) => !name.startsWith('.git'));
  const describe = (file: string): string => {
    const stats = fs.lstatSync(file);
    if (stats.isSymbolicLink()) return `link to ${fs.readlinkSync(file)}`;
    return stats.isFile() ? `${stats.mode & 0o100 ? 'program' : 'file'} ${fs.readFileSync(file, 'latin1')}` : 'folder';
  };
  return Object.fromEntries(names.map((name) => [name, describe(path.join(root, name))]));
}
