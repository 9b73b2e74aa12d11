import { setTimeout as sleep } from 'node:timers/promises';
import { runningCodexes } from './codex-process.js';
import { killWithUs } from './kill-with-us.js';
import { signal } from './process-table.js';
import { groupsUnder } from './stop-process.js';

const ENDING_SIGNALS = ['SIGTERM', 'SIGHUP', 'SIGINT', 'SIGQUIT'] as const;
// A signal that came while we were stopped is heard on a later turn of the event loop.
const SIGNAL_DELAY_MS = 20;

/**
 * Ctrl+Z for the whole job: stops each Codex that we started, with its commands, and then this process.
 * It resolves when the job is continued. If it was continued only to be ended, as by `kill %1`,
 * they are killed without running again and the result is `ended`: leave the terminal alone, since we are in the
 * background. The signal's usual handlers run too.
 */
export async function suspendJob(): Promise<'continued' | 'ended'> {
  if (process.platform === 'win32') return 'continued';
  const roots = [...runningCodexes];
  const callOffs = roots.map(killWithUs);
  const groups = (await Promise.all(roots.map(stopGroupsUnder))).flat();
  let ending: NodeJS.Signals | undefined;
  const noteEnding = (name: NodeJS.Signals): void => {
    ending = name;
  };
  for (const name of ENDING_SIGNALS) process.on(name, noteEnding);
  stopOwnGroup();
  await sleep(SIGNAL_DELAY_MS);
  for (const name of ENDING_SIGNALS) process.off(name, noteEnding);
  // Children go first, or a shell among them would report its job as stopped.
  for (const group of groups.reverse()) signal(-group, ending ? 'SIGKILL' : 'SIGCONT');
  for (const callOff of callOffs) callOff();
  if (ending) exitBySignal(ending);
  return ending ? 'ended' : 'continued';
}

/** Node resets the terminal as it exits, and a background job that does so is stopped again. */
function exitBySignal(name: NodeJS.Signals): void {
  process.on('exit', () => process.removeAllListeners(name).kill(process.pid, name));
}

/** Looks again until nothing is new, since a process may have started another just before it was stopped. */
async function stopGroupsUnder(root: number): Promise<number[]> {
  const stopped: number[] = [];
  let found = [root];
  while (found.length > 0) {
    for (const group of found) signal(-group, 'SIGSTOP');
    stopped.push(...found);
    found = [...(await groupsUnder(root))].filter((group) => !stopped.includes(group));
  }
  return stopped;
}

/** Returns when the job is continued, or at once if no shell could continue it. */
function stopOwnGroup(): void {
  const listeners = process.listeners('SIGTSTP');
  process.removeAllListeners('SIGTSTP');
  process.kill(0, 'SIGTSTP');
  for (const listener of listeners) process.on('SIGTSTP', listener);
}
