import { statSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const IMAGE_NAME = /\.(?:png|jpe?g|gif|webp)$/i;

/** The image file that a path or a `file:` URL names, if there is one. */
export function findImage(name: string, cwd: string): string | undefined {
  if (!IMAGE_NAME.test(name)) return undefined;
  try {
    // Some file managers put this machine's name in the URL.
    const spelled = name.startsWith('file://') ? fileURLToPath(name.replace(`//${os.hostname()}/`, '///')) : name;
    const file = path.resolve(cwd, spelled.replace(/^~(?=[\\/])/, os.homedir));
    return statSync(file, { throwIfNoEntry: false })?.isFile() ? file : undefined;
  } catch {
    // What cannot be a path here is only text.
    return undefined;
  }
}
