import { setTimeout as sleep } from 'node:timers/promises';
import { runProgram } from '../system/run-program.js';
import type { CodexProcess } from './codex-process.js';
import { familyOf, listProcesses, signal } from './process-table.js';

const FORCE_KILL_DELAY_MS = 2000;

/** Interrupts Codex as Ctrl+C would, then kills whatever is left of it and of the commands that it started. */
export async function stopProcess({ pid, exited }: CodexProcess): Promise<void> {
  if (pid === undefined) return;
  if (process.platform === 'win32') await runProgram('taskkill', ['/pid', `${pid}`, '/t', '/f'], {});
  else {
    // Once Codex is gone, nothing tells whose its commands were.
    const groups = await groupsUnder(pid);
    signal(pid, 'SIGINT');
    const gone = await Promise.race([exited, sleep(FORCE_KILL_DELAY_MS, undefined, { ref: false })]);
    for (const group of gone ? groups : [...groups, ...(await groupsUnder(pid))]) signal(-group, 'SIGKILL');
  }
  await exited;
}

/** The process groups of `root`, which leads a session of its own, and of all its descendants. Parents come first. */
export async function groupsUnder(root: number): Promise<Set<number>> {
  return new Set([root, ...familyOf(root, await listProcesses()).map(({ group }) => group)]);
}
