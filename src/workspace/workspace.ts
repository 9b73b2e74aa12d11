import { EventEmitter } from 'node:events';
import type { CodexClient } from '../codex/client.js';
import { type Connection, processOf } from '../codex/connection.js';
import type { Notification } from '../codex/notifications.js';
import { readSetup, type Setup } from '../codex/setup.js';
import type { CodexFlags } from '../flags.js';
import { SharedLeftovers } from '../processes/shared-leftovers.js';
import type { NoticeLevel } from '../protocol/event.js';
import type { ThreadAction, UserEffect } from '../thread/actions.js';
import type { Thread } from '../thread/thread.js';
import { updateThread } from '../thread/update.js';
import { reportToMainThread } from './agents.js';
import { runEffect } from './effects.js';
import { Router } from './router.js';
import { ThreadHandle } from './thread-handle.js';

export interface WorkspaceListener {
  changed(thread: Thread, before: Thread, action: ThreadAction): void;
  effect(thread: Thread, effect: UserEffect): void;
  /** Something to say that belongs to no thread. */
  notice(level: NoticeLevel, text: string): void;
  lost(reason: string): void;
}

/** The threads that are open, and the connection that they run on. It knows nothing of what is on screen. */
export class Workspace {
  readonly router: Router = new Router(this, (notification) => this.changes.emit('notification', notification));
  private readonly byId = new Map<string, Thread>();
  private readonly closings = new Map<string, AbortController>();
  private readonly changes = new EventEmitter();
  private readonly sharedLeftovers = new SharedLeftovers();
  private current: Connection | undefined;

  constructor(
    readonly flags: CodexFlags,
    readonly listener: WorkspaceListener,
  ) {}

  get isConnected(): boolean {
    return this.current !== undefined;
  }

  get connection(): Connection {
    if (!this.current) throw new Error('Codex has not started yet.');
    return this.current;
  }

  get client(): CodexClient {
    return this.connection.client;
  }

  get setup(): Setup {
    return this.connection.setup;
  }

  /** Other clients may have the same threads, and work goes on without us. */
  get isShared(): boolean {
    return this.current !== undefined && this.current.server.kind !== 'private';
  }

  /** The server's files are not this machine's. */
  get isRemote(): boolean {
    return this.flags.remote !== undefined;
  }

  /** Ends what an interrupt leaves running. */
  get leftovers(): Pick<SharedLeftovers, 'beforeInterrupt' | 'endLeftovers'> {
    return processOf(this.connection.server)?.leftovers ?? this.sharedLeftovers;
  }

  /** In the order that they were opened. */
  get threads(): Thread[] {
    return [...this.byId.values()];
  }

  use(connection: Connection): void {
    this.current = connection;
    connection.client.listen({
      message: (message) => this.router.receive(message),
      messageTooLong: () => this.listener.notice('warning', 'Skipped a message from Codex that is over 128 MB.'),
      lost: (reason) => {
        this.router.reset();
        this.listener.lost(reason);
      },
    });
  }

  /** Reads the configuration and the login again. A trusted folder may have settings of its own. */
  async reloadSetup(cwd: string | undefined): Promise<void> {
    const setup = await readSetup(this.client, this.flags, cwd, Promise.resolve(this.setup));
    this.current = { ...this.connection, setup };
  }

  find(id: string): Thread | undefined {
    return this.byId.get(id);
  }

  handle(thread: Thread): ThreadHandle {
    return new ThreadHandle(this, thread);
  }

  add(thread: Thread): ThreadHandle {
    this.byId.set(thread.id, thread);
    return this.handle(thread);
  }

  remove(id: string): void {
    this.byId.delete(id);
    this.router.forget(id);
    this.closings.get(id)?.abort();
    this.closings.delete(id);
    this.changes.emit('change');
  }

  /** Tells of every notification that a session acts on, whichever thread it is about, until its result is called. */
  onNotification(listener: (notification: Notification) => void): () => void {
    this.changes.on('notification', listener);
    return () => this.changes.off('notification', listener);
  }

  /** Aborts when the thread is removed. */
  closingOf(id: string): AbortSignal {
    const closing = this.closings.get(id) ?? new AbortController();
    this.closings.set(id, closing);
    return closing.signal;
  }

  /** Resolves when `holds` does, or when `signal` aborts. */
  async until(holds: () => boolean, signal?: AbortSignal): Promise<void> {
    let wake = (): void => {};
    const check = (): void => {
      if (holds() || signal?.aborted) wake();
    };
    this.changes.on('change', check);
    signal?.addEventListener('abort', check);
    while (!holds() && !signal?.aborted) {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
    this.changes.off('change', check);
    signal?.removeEventListener('abort', check);
  }

  /** Does nothing to a thread that has been closed. */
  dispatch(id: string, action: ThreadAction): void {
    const before = this.byId.get(id);
    if (!before) return;
    const { thread, effects } = updateThread(before, action, Date.now());
    this.byId.set(id, thread);
    this.listener.changed(thread, before, action);
    this.changes.emit('change');
    if (thread.role === 'agent') reportToMainThread(this, thread, before, action);
    for (const effect of effects) {
      if (effect.to === 'user') this.listener.effect(thread, effect);
      else runEffect(this, this.handle(thread), effect);
    }
  }
}
