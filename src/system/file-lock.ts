import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram } from './programs.js';

const TRIES = 20;
const RETRY_DELAY_MS = 100;
const APPENDING = constants.O_RDWR | constants.O_APPEND | constants.O_CREAT;
/** macOS takes the lock while opening. Node passes this flag on, though it has no name for it. */
const O_EXLOCK = 0x20;

/**
 * Opens a private file to read and append, under the `flock` that Codex takes on it. Closing the file lets go.
 * If another process keeps the lock for two seconds, the file is opened without it, and `isContended` says so.
 */
export async function openLocked(name: string): Promise<{ file: FileHandle; isContended: boolean }> {
  for (let tries = 0; tries < TRIES; tries++) {
    const file = await tryOpenLocked(name);
    if (file) return { file, isContended: false };
    await sleep(RETRY_DELAY_MS);
  }
  return { file: await open(name, APPENDING, 0o600), isContended: true };
}

async function tryOpenLocked(name: string): Promise<FileHandle | undefined> {
  if (process.platform === 'darwin') {
    return open(name, APPENDING | O_EXLOCK | constants.O_NONBLOCK, 0o600).catch(() => undefined);
  }
  const file = await open(name, APPENDING, 0o600);
  const flock = process.platform === 'linux' && findProgram('flock');
  if (!flock) return file;
  // Node has no `flock`. The lock belongs to the open file, so it outlasts the program that took it for us.
  const [exitCode] = await once(spawn(flock, ['-n', '0'], { stdio: [file.fd, 'ignore', 'ignore'] }), 'exit');
  // 1 means that it is held. Any other failure means a file system without locks.
  if (exitCode !== 1) return file;
  await file.close();
  return undefined;
}
