import type { ComposerContext } from '../input/composer/state.js';
import type { Keymap } from '../input/keymap.js';
import type { Cell } from '../run/cells.js';
import type { Run } from '../run/run.js';
import type { Line } from '../text/line.js';
import type { Thread } from '../thread/thread.js';
import type { AgentRow } from '../view/agent-rows.js';
import type { ViewContext } from '../view/context.js';
import type { Footer } from '../view/footer.js';

/** How things are drawn, whatever is on screen. */
export interface Display {
  readonly view: ViewContext;
  readonly height: number;
  readonly keymap: Keymap;
  /** History is printed unstyled and unwrapped. */
  readonly raw: boolean;
}

interface Status {
  /** What the status row tells of. It can differ from the thread's own run, as while Codex starts. */
  readonly run: Run;
  readonly agents: readonly AgentRow[];
  /** Absent where there is no way to interrupt. */
  readonly interruptKey?: string;
}

/** The foot of a thread that takes messages. */
export interface ComposerPane extends Status {
  readonly kind: 'composer';
  readonly context: ComposerContext;
  readonly footer: Footer;
}

/** The foot of a run that is only looked at. */
export interface ViewerPane extends Status {
  readonly kind: 'viewer';
  /** What the run waits for somebody else to answer. */
  readonly waitsFor?: readonly string[];
  readonly facts: readonly string[];
  readonly hints: readonly string[];
}

/** What a session or a viewer has to show. */
export interface Content {
  /** The thread whose history goes to scrollback. */
  readonly main: Thread;
  /** The thread on screen. Any but the main one takes the whole screen, and leaves scrollback alone. */
  readonly shown: Thread;
  /** Drawn in the place of history, and never printed, while a thread is being opened. */
  readonly preview?: readonly Cell[];
  readonly pane?: ComposerPane | ViewerPane;
  readonly now: number | undefined;
}

/** The rows of the streaming message that are not yet in scrollback. */
export interface MessageTail {
  readonly id: string;
  readonly rows: readonly Line[];
}

export interface Overlay {
  readonly kind: 'dialog' | 'page';
  readonly rows: readonly Line[];
  /** Set if the draft shows under a dialog: which of the two has the keys. */
  readonly keysGoTo?: 'dialog' | 'draft';
}

/** All that the components are given, once a frame. */
export interface Frame extends Display, Content {
  readonly messageTail?: MessageTail;
  readonly overlay?: Overlay;
  /** Writes to scrollback the rows of history that have settled since the last call. */
  printHistory(): void;
}
