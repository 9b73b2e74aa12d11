import type { TurnOutcome } from '../protocol/event.js';
import { type RolloutFile, statRollout } from './rollouts.js';
import type { RunSummary } from './run-summary.js';
import { hasWriter } from './writer-lock.js';

/** Without a lock to look at, a long command and a killed Codex look the same, so after this long we claim neither. */
const QUIET_MS = 60_000;

/** `recorded` is a file whose format has no turns. */
export type RunState = TurnOutcome | 'working' | 'quiet' | 'killed' | 'recorded' | 'unreadable';

export interface ListedRun {
  readonly file: RolloutFile;
  /** Absent until the file has been read. */
  readonly summary?: RunSummary;
  /** The thread's name, if it was given one. */
  readonly name?: string;
  /** For an open turn: whether a live Codex holds the thread. Absent where the system cannot tell. */
  readonly hasWriter?: boolean;
}

export function listedRun(
  file: RolloutFile,
  summary: RunSummary | undefined,
  names: ReadonlyMap<string, string>,
): ListedRun {
  if (summary?.threadId === undefined) return { file, summary };
  const name = names.get(summary.threadId) ?? summary.name;
  const isHeld = summary.state === 'open' ? hasWriter(summary.threadId, summary.codexVersion) : undefined;
  // A run that wrote more before it let go may have ended well.
  const isStale = isHeld === false && statRollout(file.path)?.size !== summary.size;
  return { file, summary, name, hasWriter: isStale ? undefined : isHeld };
}

export function stateOf({ file, summary, hasWriter }: ListedRun, now: number): RunState {
  if (summary?.state !== 'open') return summary?.state ?? 'recorded';
  if (hasWriter !== undefined) return hasWriter ? 'working' : 'killed';
  return now - file.modifiedAt >= QUIET_MS ? 'quiet' : 'working';
}
