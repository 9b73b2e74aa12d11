import { statSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const IMAGE_NAME = /\.(?:png|jpe?g|gif|webp)$/i;

/** The image file that a paste names, in any way that terminals spell a dropped file: quoted, escaped or as a URL. */
export function findImage(pasted: string, cwd: string): string | undefined {
  const name = pasted.trim().replace(/^(['"])(.*)\1$/, '$2');
  if (!IMAGE_NAME.test(name)) return undefined;
  try {
    const spellings = name.startsWith('file://') ? [fileURLToPath(name)] : [name, name.replace(/\\(.)/g, '$1')];
    return spellings
      .map((spelling) => path.resolve(cwd, spelling.replace(/^~(?=[\\/])/, os.homedir)))
      .find((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
  } catch {
    // What cannot be a path here is only text.
    return undefined;
  }
}
