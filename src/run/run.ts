import type { SessionInfo, TurnOutcome, Usage } from '../protocol/event.js';
import type { Question } from '../protocol/items.js';
import type { Cell, CommandCell } from './cells.js';
import type { Overflow } from './overflow.js';
import { NO_IDS, type RecentIds } from './recent-ids.js';

/** The turn under way: all that the status row shows. */
export interface TurnStatus {
  readonly id?: string;
  readonly startedAt?: number;
  readonly lastEventAt?: number;
  /** `Working`, or the reasoning's latest bold title. */
  readonly title: string;
  readonly retry?: { readonly message: string; readonly details?: string };
  /** What Codex is doing, where no cell shows it. */
  readonly busy?: { readonly title: string; readonly details?: string };
  /** What the automatic reviewer is weighing, and the calls that wait for it. */
  readonly reviews?: readonly { readonly id: string; readonly callId?: string; readonly subject: string }[];
  /** The background terminal that the model is waiting on. */
  readonly waitingOn?: CommandCell;
  readonly interrupting: boolean;
  /** An answer is on its way to the screen, and takes the status row's place. */
  readonly answering: boolean;
  /** Ids of the calls that wait for a person. The clock stands still while there are any. */
  readonly awaitingApproval: readonly string[];
  readonly pausedAt?: number;
  readonly pausedMs: number;
}

/** The files of one patch, linked to those of the patch before. */
export interface ChangedPaths {
  readonly paths: readonly string[];
  readonly earlier?: ChangedPaths;
}

/** What the reducer remembers for its own use. */
export interface Memory {
  /** Recently closed items and turns, so that repeats and late events change nothing. */
  readonly closed: RecentIds;
  /** Codex says these more than once. An error may show again in a later turn. */
  readonly warnings: readonly string[];
  readonly errors: readonly string[];
  /** Ids of the active messages and plans that can still grow. */
  readonly streaming: readonly string[];
  /** The id of the explore cell that a further read may join. */
  readonly exploring?: string;
  readonly overflow?: Overflow;
  /** The end of the reasoning section under way. */
  readonly thought: string;
  /** The latest commands that were committed as cut short, and whose results may yet come. */
  readonly cutShort: readonly { readonly id: string; readonly at?: number }[];
  /** Ids of the terminals that the user has asked to close. */
  readonly stopping?: readonly string[];
  /** Sub-agents' names, by thread id. */
  readonly agentNames: ReadonlyMap<string, string>;
  /** For the turn's closing rule. */
  readonly changedPaths?: ChangedPaths;
  readonly failures: number;
  /** Until it has, a message from the user opens the turn. After that, it only steers. */
  readonly modelHasActed: boolean;
  readonly worked: boolean;
  readonly ruleDue: boolean;
  readonly serial: number;
}

/** A run as it stands now. Its history is not in here: `update` hands each cell over once, as it settles. */
export interface Run {
  readonly session: SessionInfo;
  /** Cells that can still change, or that wait for an earlier one, in the order they are drawn. */
  readonly active: readonly Cell[];
  readonly turn?: TurnStatus;
  /** How the last turn ended. Absent during a turn, and when the source records no turns. */
  readonly outcome?: TurnOutcome;
  readonly usage?: Usage;
  /** Commands that the model left running. */
  readonly terminals: readonly CommandCell[];
  /** What the model has asked and the user has yet to answer. A prompt that opens a new turn drops them. */
  readonly questions: readonly Question[];
  readonly memory: Memory;
}

/** The run after an event, and the cells that the event moved to history. */
export interface Step {
  readonly run: Run;
  readonly committed: readonly Cell[];
}

export const EMPTY_RUN: Run = {
  session: {},
  active: [],
  terminals: [],
  questions: [],
  memory: {
    closed: NO_IDS,
    warnings: [],
    errors: [],
    streaming: [],
    thought: '',
    cutShort: [],
    agentNames: new Map(),
    failures: 0,
    modelHasActed: false,
    worked: false,
    ruleDue: false,
    serial: 0,
  },
};
