import { setTimeout as sleep } from 'node:timers/promises';
import type { SessionInfo } from '../protocol/event.js';
import { findRollout, type RolloutFile, statRollout } from './rollouts.js';
import { type RunSummary, readEndFrom, readHead } from './run-summary.js';
import { hasWriter } from './writer-lock.js';

const POLL_MS = 100;
const TAIL_BYTES = [2 ** 17, 2 ** 24, 2 ** 28];
/** A stream that comes through a pipe may get its last lines after Codex has let go of the thread. */
const LAST_LINES_MS = 1000;
/** A file that records no turn is given this long to begin one. */
const NO_TURN_MS = 60_000;

/** Resolves once a file's last turn has ended, or the Codex that ran it is known to be gone, or `signal` aborts. */
export async function awaitTurnEnd(path: string, signal: AbortSignal): Promise<void> {
  let size = 0;
  let state: RunSummary['state'];
  let session: SessionInfo | undefined;
  for (; !signal.aborted; await sleep(POLL_MS)) {
    const file = statRollout(path);
    if (!file?.size) continue;
    if (file.size !== size) state = await stateAtEnd(file);
    size = file.size;
    const idleMs = Date.now() - file.modifiedAt;
    if (state ? state !== 'open' : idleMs > NO_TURN_MS) return;
    if (idleMs < LAST_LINES_MS) continue;
    session ??= await sessionOf(path).catch(() => ({}));
    if (session?.threadId !== undefined && hasWriter(session.threadId, session.codexVersion) === false) return;
  }
}

/** Whoever follows the file reports why it cannot be read. */
async function stateAtEnd({ path, size }: RolloutFile): Promise<RunSummary['state']> {
  for (const bytes of TAIL_BYTES) {
    const end = await readEndFrom(path, size - bytes).catch(() => undefined);
    if (end?.state || bytes >= size) return end?.state;
  }
  return undefined;
}

/** Only a thread whose rollout is on this machine has its lock here. */
async function sessionOf(path: string): Promise<SessionInfo> {
  const rollout = findRollout((await readHead(path)).threadId ?? '');
  return rollout === undefined ? {} : readHead(rollout);
}
