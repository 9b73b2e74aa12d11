import type { Item } from './items.js';

/** What a source knows of the thread. A later event replaces only the fields that it has. */
export interface SessionInfo {
  readonly threadId?: string;
  readonly name?: string;
  readonly cwd?: string;
  readonly model?: string;
  readonly effort?: string;
  readonly codexVersion?: string;
  /** The git branch that the thread started on. */
  readonly branch?: string;
  /** Another thread started this one. */
  readonly subagent?: boolean;
  readonly parentThreadId?: string;
  /** A sub-agent's name: the task name that its parent gave it, or else its nickname. */
  readonly agentName?: string;
}

/** Tokens used by the whole thread so far. `input` includes `cachedInput`, and `output` includes `reasoning`. */
export interface Usage {
  readonly input: number;
  readonly cachedInput: number;
  readonly output: number;
  readonly reasoning?: number;
  /** What the last request held, and what the model can hold. */
  readonly context?: { readonly used: number; readonly window: number };
}

export type TurnOutcome = 'completed' | 'failed' | 'interrupted' | 'unfinished';

export type NoticeLevel = 'info' | 'warning' | 'error';

type Happening =
  | { readonly type: 'session'; readonly info: SessionInfo }
  | { readonly type: 'turnStarted'; readonly turnId?: string }
  | {
      readonly type: 'turnEnded';
      readonly turnId?: string;
      readonly outcome: TurnOutcome;
      readonly error?: string;
      /** Said in place of the usual notice of an interrupt. */
      readonly explanation?: string;
      readonly durationMs?: number;
    }
  /** An item began or, when it is already open, changed. */
  | { readonly type: 'itemStarted'; readonly item: Item }
  /** It needs no start before it. A repeat is ignored. */
  | { readonly type: 'itemCompleted'; readonly item: Item }
  | {
      readonly type: 'delta';
      readonly id: string;
      readonly of: 'message' | 'reasoning' | 'plan' | 'command';
      readonly text: string;
    }
  /** The model moved on from an open command, which is still running in its terminal. */
  | { readonly type: 'backgrounded'; readonly id: string; readonly processId?: string; readonly output?: string }
  /** The model wrote to a background terminal or, with no text, waited on it. */
  | { readonly type: 'terminalInput'; readonly processId: string; readonly text: string }
  /** An open call waits for a person, or no longer does. */
  | { readonly type: 'approval'; readonly id: string; readonly pending: boolean }
  /** Codex's automatic reviewer is weighing `subject` or, without one, has decided. `callId` waits for the verdict. */
  | { readonly type: 'autoReview'; readonly id: string; readonly callId?: string; readonly subject?: string }
  /** An open MCP call said how far it has come. */
  | { readonly type: 'progress'; readonly id: string; readonly text: string }
  /** Codex is busy with something that has no item. It holds until the next event. */
  | { readonly type: 'busy'; readonly title: string; readonly details?: string }
  /** Codex lost the model and is trying again. */
  | { readonly type: 'retrying'; readonly message: string; readonly details?: string }
  /** With `rolledBackTurns`, that many of the user's last messages, and all that followed them, left the thread. */
  | { readonly type: 'notice'; readonly level: NoticeLevel; readonly text: string; readonly rolledBackTurns?: number }
  | { readonly type: 'usage'; readonly usage: Usage }
  /** The user asked to stop the turn, or Codex refused to. */
  | { readonly type: 'interrupting'; readonly pending: boolean }
  /** The user asked to close the background terminals, so however they end now is no failure. */
  | { readonly type: 'stoppingTerminals' }
  /** Nothing more will come: whatever is still open is unfinished. */
  | { readonly type: 'inputEnded' };

/** Something that happened in a run. `at` is in epoch milliseconds, and absent when nobody recorded the time. */
export type Event = Happening & { readonly at?: number };

/** Turns one parsed JSON record into events. It may remember earlier records, and it never throws. */
export type Decoder = (record: unknown) => readonly Event[];
