import type { Dialog } from '../dialogs/dialog.js';
import type { Item, QuestionsItem } from '../protocol/items.js';
import type { ReportCell } from '../run/cells.js';
import type { Run } from '../run/run.js';

export interface ServerRequest {
  readonly method: string;
  readonly params: unknown;
}

/** Who a request comes from. */
export interface Asker {
  /** The run of the thread that asks. */
  readonly run: Run;
  /** The sub-agent's name; nothing for the main thread. */
  readonly agent?: string;
}

/** The user's answer to a request. */
export interface Decision {
  readonly response: unknown;
  /** A call that this answer ends, of which Codex will report no end. */
  readonly settles?: Item;
  /** What history keeps of the decision. */
  readonly cell?: Omit<ReportCell, 'id'> | Omit<QuestionsItem, 'id'>;
  /** The user wants the turn to stop. */
  readonly interrupts?: boolean;
}

/** How to put one of the server's requests to the user. */
export interface RequestPrompt {
  readonly itemId?: string;
  readonly threadId?: string;
  /** One line for a notification. */
  readonly title: string;
  readonly dialog: Dialog<Decision>;
}
