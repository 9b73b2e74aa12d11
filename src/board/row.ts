import type { ThreadInfo } from '../codex/schemas.js';
import { type ListedRun, type RunState, stateOf } from '../run-files/listed-run.js';
import { threadIdIn } from '../run-files/rollouts.js';
import { agentFacts } from '../workspace/agents.js';

/** `idle` is a thread of which a server says only that it is not working. */
export type RowState = RunState | 'needsYou' | 'idle' | 'reading';

/** One run on the board, from what its rollout and the server each know of it. */
export interface BoardRow {
  /** The thread's id, where it has one. */
  readonly key: string;
  readonly rollout?: string;
  /** The server that we are connected to has it loaded. */
  readonly isLoaded: boolean;
  readonly state: RowState;
  readonly parentId?: string;
  /** An agent's name, or the thread's. */
  readonly name?: string;
  readonly prompt?: string;
  readonly cwd?: string;
  readonly branch?: string;
  /** How long its last turn has taken. */
  readonly elapsedMs?: number;
  readonly heardAt: number;
  readonly activity?: string;
  /** How many parents are above it on the board. */
  readonly depth: number;
}

const RANKS: Partial<Record<RowState, number>> = { needsYou: 0, working: 1, quiet: 1 };
const ENDED = 2;

export function isActive({ state }: BoardRow): boolean {
  return RANKS[state] !== undefined;
}

export function keyOf({ file, summary }: ListedRun): string {
  return summary?.threadId ?? threadIdIn(file.path) ?? file.path;
}

/** `loaded` is the same thread as the server has it, which alone knows whether it waits for an answer. */
export function fileRow(run: ListedRun, loaded: ThreadInfo | undefined, now: number): BoardRow {
  const { file, summary, name } = run;
  const recorded = summary ? stateOf(run, now) : 'reading';
  const live = loaded && serverRow(loaded);
  // The rollout can lag the server, but it alone says how a turn ended.
  const state = live && (live.state !== 'idle' || summary?.state === 'open') ? live.state : recorded;
  const until = RANKS[state] === undefined ? file.modifiedAt : now;
  return {
    key: keyOf(run),
    rollout: file.path,
    isLoaded: live !== undefined,
    state,
    parentId: summary?.subagent ? summary.parentThreadId : live?.parentId,
    name: summary?.agentName ?? live?.name ?? name,
    prompt: state === 'unreadable' ? file.path : (summary?.prompt ?? live?.prompt),
    cwd: summary?.cwd ?? live?.cwd,
    branch: summary?.branch ?? live?.branch,
    elapsedMs: summary?.durationMs ?? (summary?.startedAt === undefined ? undefined : until - summary.startedAt),
    heardAt: file.modifiedAt,
    activity: live?.activity ?? summary?.activity,
    depth: 0,
  };
}

export function serverRow(info: ThreadInfo): BoardRow {
  const { type, activeFlags = [] } = info.status;
  const agent = agentFacts(info);
  const waits = activeFlags.includes('waitingOnApproval') ? 'Waiting for approval' : 'Waiting for an answer';
  const working = activeFlags.length > 0 ? 'needsYou' : 'working';
  return {
    key: info.id,
    isLoaded: type !== 'notLoaded',
    state: type === 'active' ? working : type === 'systemError' ? 'failed' : 'idle',
    parentId: agent?.parentId,
    name: agent?.agentName ?? info.name,
    prompt: info.preview,
    cwd: info.cwd,
    branch: info.gitInfo?.branch,
    heardAt: info.updatedAt * 1000,
    activity: activeFlags.length > 0 ? waits : undefined,
    depth: 0,
  };
}

/** Runs that need an answer first, then those at work, then the rest. Agents go under their parent, and lift it. */
export function arrange(rows: readonly BoardRow[]): BoardRow[] {
  const keys = new Set(rows.map(({ key }) => key));
  const children = new Map<string | undefined, BoardRow[]>();
  for (const row of rows) {
    const parent = row.parentId !== row.key && keys.has(row.parentId ?? '') ? row.parentId : undefined;
    children.set(parent, [...(children.get(parent) ?? []), row]);
  }
  const rankOf = (family: readonly BoardRow[]): number => Math.min(...family.map(({ state }) => RANKS[state] ?? ENDED));
  const under = (parent: string | undefined, depth: number): BoardRow[] =>
    (children.get(parent) ?? [])
      .map((row) => [{ ...row, depth }, ...under(row.key, depth + 1)])
      .sort((a, b) => rankOf(a) - rankOf(b))
      .flat();
  return under(undefined, 0);
}
