import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { attempt, codexHome } from './rollouts.js';

/** The first release that is known to lock every thread that it writes. */
const FIRST_LOCKING_MINOR = 177;

/**
 * Whether a live Codex has the thread, or `undefined` where that cannot be told. It only looks: taking the lock, even
 * for an instant, could make a resume fail.
 */
export function hasWriter(threadId: string, codexVersion = ''): boolean | undefined {
  const folder = path.join(codexHome(), 'thread-writer-locks');
  const lock = attempt(() => statSync(path.join(folder, `${threadId}.lock`), { bigint: true }));
  const locks = attempt(() => readFileSync('/proc/locks', 'latin1'));
  if (locks === undefined) return undefined;
  // Only the inode is compared, as overlay and Btrfs mounts give another device here than in `stat`.
  if (lock) return locks.includes(`:${lock.ino} `);
  // Codex clears away the lock files that killed processes left.
  const [major = 0, minor = 0] = codexVersion.split('.').map(Number);
  const wouldLock = (major > 0 || minor >= FIRST_LOCKING_MINOR) && attempt(() => statSync(folder)) !== undefined;
  return wouldLock ? false : undefined;
}
