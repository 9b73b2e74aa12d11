import type { ThreadHandle } from '../../workspace/thread-handle.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Asker, Overlays } from '../overlays.js';
import type { Focus } from '../session/focus.js';
import type { Ui } from '../ui.js';

/** What a slash command, or a key that acts like one, is given. */
export interface CommandContext {
  /** The thread that it began on, whichever is on screen by the time it ends. */
  readonly thread: ThreadHandle;
  readonly workspace: Workspace;
  readonly focus: Focus;
  readonly overlays: Asker & Pick<Overlays, 'showPage' | 'showTranscript' | 'hasDialog'>;
  readonly ui: Pick<
    Ui,
    'display' | 'setDetail' | 'setRaw' | 'redraw' | 'printer' | 'finishPrinting' | 'terminal' | 'lifetime'
  >;
  /** With `isHome`, the session began on the board, and leaving a thread goes back there. */
  readonly board: { readonly isHome: boolean; show(note?: string): void };
  /** A session that began on the board has no server until it needs one. */
  connect(): Promise<void>;
  /** Shows the login dialog. False if the user gives up. */
  logIn(): Promise<boolean>;
  /** Says in the status row what is being waited for, if it takes long. */
  waitFor<Result>(title: string, work: Promise<Result>): Promise<Result>;
}
