import { existsSync, statSync } from 'node:fs';
import path from 'node:path';

/** The top of the Git checkout that a folder is in. It is found without running git, which would obey that folder. */
export function checkoutOf(folder: string): string | undefined {
  const marker = path.join(folder, '.git');
  // Codex's sandbox can leave an empty `.git` in a folder that it may write to, such as /tmp.
  if (existsSync(path.join(marker, 'HEAD')) || (existsSync(marker) && statSync(marker).isFile())) return folder;
  const parent = path.dirname(folder);
  return parent === folder ? undefined : checkoutOf(parent);
}
