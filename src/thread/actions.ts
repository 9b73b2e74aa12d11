import type { RequestId } from '../codex/notifications.js';
import type { ReviewTarget } from '../codex/params.js';
import type { Goal } from '../codex/schemas.js';
import type { Composer, Message } from '../input/composer/state.js';
import type { Event, TurnOutcome } from '../protocol/event.js';
import type { Decision } from '../requests/request-prompt.js';
import type { NewCell } from '../run/update.js';
import type { Denial } from './denials.js';
import type { ThreadSettings } from './settings.js';
import type { Link, OpenRequest, QueuedMessage, Steer, Thread } from './thread.js';

/** The work that starts a turn. */
export type Task =
  | { readonly kind: 'prompt'; readonly id: string; readonly message: Message }
  | { readonly kind: 'shell'; readonly command: string; readonly message: Message }
  | { readonly kind: 'review'; readonly target: ReviewTarget }
  | { readonly kind: 'compact' };

/** What the user does to a thread. */
type UserAction =
  | { readonly type: 'editDraft'; readonly draft: Composer }
  /** Enter or, with `awaitsTurnEnd`, Tab. */
  | ({ readonly type: 'enter' } & QueuedMessage)
  /** A prompt that a slash command makes. It goes ahead of the queue. */
  | { readonly type: 'submit'; readonly message: Message }
  | { readonly type: 'startTask'; readonly task: Task }
  | { readonly type: 'commandStarted' | 'commandEnded' }
  | { readonly type: 'returnToDraft'; readonly messages: readonly Message[] }
  | { readonly type: 'editLastQueued' }
  /** Esc. */
  | { readonly type: 'interrupt' }
  | { readonly type: 'decide'; readonly requestId: RequestId; readonly decision: Decision }
  | { readonly type: 'denialApproved'; readonly id: string }
  | { readonly type: 'addCell'; readonly cell: NewCell }
  | { readonly type: 'replaceHistory'; readonly with: Pick<Thread, 'history' | 'turns'> }
  | { readonly type: 'undone'; readonly patchIds: readonly string[] }
  /** Takes over what was typed for the thread that this one replaces on screen. */
  | { readonly type: 'inherit'; readonly draft: Composer; readonly queued: readonly QueuedMessage[] };

/** What the server, or the link to it, does. */
type ServerAction =
  | { readonly type: 'events'; readonly events: readonly Event[] }
  | { readonly type: 'requested'; readonly request: OpenRequest }
  | { readonly type: 'requestResolved'; readonly requestId: RequestId; readonly hasOtherClients: boolean }
  | { readonly type: 'settings'; readonly settings: Partial<ThreadSettings> }
  | { readonly type: 'goal'; readonly goal: Goal | undefined }
  | { readonly type: 'turnDiff'; readonly diff: string }
  | { readonly type: 'denied'; readonly denial: Denial }
  /** A turn is known by its start until it has an id. */
  | { readonly type: 'taskRefused'; readonly task: Task; readonly startedAt: number; readonly reason: string }
  | { readonly type: 'steerRefused'; readonly steerId: string }
  | { readonly type: 'interruptFailed'; readonly startedAt: number | undefined; readonly reason: string }
  | { readonly type: 'link'; readonly link: Link }
  /** The server has gone, and the thread's work with it. */
  | { readonly type: 'serverEnded' };

export type ThreadAction = UserAction | ServerAction;

/** What a thread asks of the server. The workspace does it. */
export type ServerEffect =
  | { readonly type: 'startTurn'; readonly task: Task; readonly startedAt: number }
  | { readonly type: 'runShell'; readonly command: string }
  | { readonly type: 'steer'; readonly turnId: string; readonly steer: Steer }
  | { readonly type: 'interruptTurn'; readonly turnId: string; readonly startedAt: number | undefined }
  | { readonly type: 'pauseGoal' }
  | { readonly type: 'endAbandonedCommands' }
  /** With no ids, all of the thread's own agents. */
  | { readonly type: 'stopAgents'; readonly threadIds: readonly string[] }
  | { readonly type: 'answer'; readonly requestId: RequestId; readonly response: unknown };

/** What a thread asks of whoever shows it. */
export type UserEffect =
  | { readonly type: 'runCommand'; readonly message: Message }
  | { readonly type: 'announceRequest'; readonly request: OpenRequest }
  /** Nothing is queued, so the thread now waits for the user. */
  | { readonly type: 'announceTurnEnd'; readonly outcome: TurnOutcome };

export type Effect = ({ readonly to: 'server' } & ServerEffect) | ({ readonly to: 'user' } & UserEffect);
