import type { RequestId } from '../codex/notifications.js';
import type { Goal } from '../codex/schemas.js';
import { type Composer, EMPTY_COMPOSER, type Message } from '../input/composer/state.js';
import type { Cell } from '../run/cells.js';
import { EMPTY_RUN, type Run } from '../run/run.js';
import type { Denial } from './denials.js';
import type { ThreadSettings } from './settings.js';

/** Our hold on a thread. A `watching` thread is only read: nothing is sent to it, and none of its requests answered. */
export type Link = 'opening' | 'attached' | 'reconnecting' | 'watching';

/** A message for the running turn. It has been delivered when an item with its id comes back. */
export interface Steer {
  readonly id: string;
  readonly message: Message;
  readonly isSent: boolean;
}

export interface QueuedMessage {
  readonly message: Message;
  /** False for one that waits only for the thread to open, or for a slash command to end. */
  readonly awaitsTurnEnd: boolean;
}

/** An approval or a question that the server waits on. */
export interface OpenRequest {
  readonly id: RequestId;
  readonly method: string;
  readonly params: unknown;
}

export interface TurnRecord {
  /** Absent until Codex has named it. */
  readonly id?: string;
  readonly startedAt?: number;
  /** Where it begins in history. */
  readonly firstCell: number;
  /** All that its patches changed, as a git diff, if Codex has said. */
  readonly diff?: string;
}

/** One conversation, as data. `updateThread` is the only way that it changes. */
export interface Thread {
  readonly id: string;
  readonly role: 'main' | 'agent' | 'side';
  /** The thread that started an agent, or that a side conversation is beside. */
  readonly parentId?: string;
  readonly agentName?: string;
  readonly link: Link;
  readonly openedAt: number;
  /** The rollout's path, if it is on this machine. */
  readonly rollout?: string;

  readonly run: Run;
  readonly history: readonly Cell[];
  /** Goes up each time that history is replaced rather than added to. */
  readonly historyVersion: number;
  /** Oldest first. The last is the one that is running, if one is. */
  readonly turns: readonly TurnRecord[];
  /** The ids of the patches, its agents' too, that the user has taken back. */
  readonly undonePatches: ReadonlySet<string>;

  readonly settings: ThreadSettings;
  /** The AGENTS.md files that the thread was given. */
  readonly instructionSources: readonly string[];
  readonly goal?: Goal;
  /** When the user last asked for the work to stop, unless they have entered something since. */
  readonly stoppedAt?: number;

  readonly draft: Composer;
  readonly steers: readonly Steer[];
  readonly queued: readonly QueuedMessage[];
  /** Later messages wait for it, so that none overtakes a change of model or permissions. */
  readonly isRunningCommand: boolean;
  readonly messagesSent: number;

  readonly requests: readonly OpenRequest[];
  readonly denials: readonly Denial[];
}

export function createThread(known: Pick<Thread, 'id'> & Partial<Thread>): Thread {
  return {
    role: 'main',
    link: 'attached',
    openedAt: 0,
    run: EMPTY_RUN,
    history: [],
    historyVersion: 0,
    turns: [],
    undonePatches: new Set(),
    settings: { cwd: '', planMode: false },
    instructionSources: [],
    draft: EMPTY_COMPOSER,
    steers: [],
    queued: [],
    isRunningCommand: false,
    messagesSent: 0,
    requests: [],
    denials: [],
    ...known,
  };
}

/** Whether a new turn would have to wait. */
export function isBusy({ link, run }: Thread): boolean {
  return run.turn !== undefined || link === 'opening' || link === 'reconnecting';
}

export function hasActiveGoal({ goal }: Thread): boolean {
  return goal?.status === 'active';
}

/** The cells of the latest turn that have settled. */
export function latestTurnCells({ history, turns }: Thread): readonly Cell[] {
  return history.slice(turns.at(-1)?.firstCell ?? history.length);
}

/** Codex saves a thread only once it has had a turn. */
export function hasHadTurn({ turns, run }: Thread): boolean {
  return turns.length > 0 || run.usage !== undefined;
}

export function promptOf(text: string): Message {
  return { kind: 'prompt', text, images: [], skills: [] };
}
