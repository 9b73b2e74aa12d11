import type { App } from '../app/app.js';
import type { AppServer } from '../codex/app-server.js';
import { messageOf } from '../errors.js';
import type { CodexFlags } from '../flags.js';
import { type Composer, EMPTY_COMPOSER, type Message, type Skill } from '../input/composer/state.js';
import { type CodexSetup, NO_SETUP } from './server/setup.js';

/** The thread's settings as Codex last reported them, in its own spelling. */
export interface ThreadSettings {
  readonly model?: string;
  readonly effort?: string;
  readonly cwd: string;
  readonly approvalPolicy?: unknown;
  readonly approvalsReviewer?: string;
  readonly sandboxPolicy?: unknown;
  /** The permission profile that the sandbox comes from, if it comes from one. */
  readonly profile?: string;
  readonly planMode: boolean;
}

/** A message for the running turn. It is delivered when an item with its id comes back. */
export interface Steer {
  readonly id: string;
  readonly message: Message;
  readonly sent: boolean;
}

export interface ChatState {
  /** A thread is open, and takes messages. */
  readonly ready: boolean;
  readonly settings: ThreadSettings;
  /** As they were when Plan mode was last entered. */
  readonly beforePlan?: ThreadSettings;
  /** The AGENTS.md files that the thread was given. */
  readonly instructionSources?: readonly string[];
  readonly composer: Composer;
  readonly steers: readonly Steer[];
  readonly queued: readonly Message[];
  /** Earlier prompts, oldest first. */
  readonly prompts: readonly string[];
  readonly unsavedPrompts: readonly string[];
  readonly skills: readonly Skill[];
  /** All that the latest turn changed, as a git diff. */
  readonly turnDiff: string;
  /** Shown in the footer until the next key. */
  readonly hint?: string;
}

export function emptyChat(cwd: string): ChatState {
  return {
    ready: false,
    settings: { cwd, planMode: false },
    composer: EMPTY_COMPOSER,
    steers: [],
    queued: [],
    prompts: [],
    unsavedPrompts: [],
    skills: [],
    turnDiff: '',
  };
}

/** An interactive session: the screen, the server behind it, and what only a conversation has. */
export class Chat {
  state: ChatState;
  setup: CodexSetup = NO_SETUP;
  /** Runs each time that a thread becomes ready. */
  onReady: () => void = () => {};
  private readonly deferred: (() => unknown)[] = [];

  constructor(
    readonly app: App,
    public server: AppServer,
    readonly flags: CodexFlags,
  ) {
    this.state = emptyChat(flags.cwd ?? process.cwd());
  }

  get threadId(): string | undefined {
    return this.app.state.run.session.threadId;
  }

  get isBusy(): boolean {
    return !this.state.ready || this.app.state.run.turn !== undefined;
  }

  set(change: Partial<ChatState>): void {
    this.state = { ...this.state, ...change };
    this.app.redraw();
    if (!change.ready) return;
    for (const work of this.deferred.splice(0)) this.attempt(work());
    this.onReady();
  }

  /** Does work on the thread now or, while one is being opened, ahead of any message that waits for it. */
  whenReady(work: () => unknown): void {
    if (this.state.ready) this.attempt(work());
    else this.deferred.push(work);
  }

  /** A request about the open thread. */
  request(method: string, params: object = {}): Promise<unknown> {
    return this.server.request(method, { threadId: this.threadId, ...params });
  }

  /** Lets work go on behind the screen, and says so in history if it fails. */
  attempt(work: unknown): void {
    const { server } = this;
    Promise.resolve(work).catch((error: unknown) => {
      // The death of a server is told once, and not by everything that waited on it.
      if (server.death === undefined) this.app.notify('error', messageOf(error));
    });
  }
}
