import { homedir } from 'node:os';

/** A path as people type or drop it: perhaps in quotes, or from `~`. */
export function typedPath(text: string): string {
  return text.replace(/^(["'])(.*)\1$/, '$2').replace(/^~(?=$|[\\/])/, homedir);
}
