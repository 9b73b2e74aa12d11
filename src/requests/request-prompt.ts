import type { Dialog } from '../dialogs/dialog.js';
import type { Item, QuestionsItem } from '../protocol/items.js';
import type { ReportCell } from '../run/cells.js';

export interface Reply {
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
  readonly dialog: Dialog<Reply>;
}
