import { processOf } from '../codex/connection.js';
import { type Notification, readNotification, type ServerMessage } from '../codex/notifications.js';
import { createThreadDecoder, type ThreadDecoder } from '../codex/thread-decoder.js';
import { messageOf } from '../errors.js';
import type { Event } from '../protocol/event.js';
import { isObject } from '../protocol/fields.js';
import { promptFor } from '../requests/prompt.js';
import { runningCommands } from '../run/commands.js';
import type { ThreadAction } from '../thread/actions.js';
import { denialIn } from '../thread/denials.js';
import { reportedSettings } from '../thread/settings.js';
import type { OpenRequest, Thread } from '../thread/thread.js';
import { adoptAgent } from './agents.js';
import { followOtherClients } from './changed-elsewhere.js';
import type { Workspace } from './workspace.js';

/** A shared server tells every client of these, for every thread. */
const BROADCAST = /^thread\/(?:started|status|name|closed|archived|unarchived|deleted|goal|readState|section)/;

/** Gives each of the server's messages to the thread that it names. */
export class Router {
  private readonly decoders = new Map<string, ThreadDecoder>();
  /** Messages for threads that are being opened or identified. */
  private readonly held = new Map<string, ServerMessage[]>();
  private readonly foreign = new Set<string>();
  /** Messages that name no thread, and came before there was one. */
  private readonly unaddressed: ServerMessage[] = [];
  /** Settles when every thread that is now being opened or identified is known. */
  private identified: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly workspace: Workspace,
    private readonly announce: (notification: Notification) => void,
  ) {}

  receive(message: ServerMessage): void {
    const notification = this.read(message);
    if (notification) this.announce(notification);
    this.route(message, notification);
    if (notification) followOtherClients(this.workspace, notification);
  }

  /** Runs `open`, which adds a thread. Its first messages can come before the reply that names it, so they wait. */
  async opening<Result>(threadId: string | undefined, open: () => Promise<Result>): Promise<Result> {
    if (threadId !== undefined && !this.held.has(threadId)) this.held.set(threadId, []);
    const opened = open();
    if (threadId === undefined) this.identified = Promise.allSettled([this.identified, opened]);
    try {
      return await opened;
    } finally {
      if (threadId !== undefined) this.release(threadId);
      for (const message of this.unaddressed.splice(0)) this.route(message, undefined);
    }
  }

  /** The messages that wait for a thread to be opened. */
  heldFor(threadId: string): readonly ServerMessage[] {
    return this.held.get(threadId) ?? [];
  }

  /** Gives a message to a thread now, ahead of any that are held. */
  deliver(threadId: string, message: ServerMessage, at: number, notification?: Notification): void {
    const { workspace } = this;
    const thread = workspace.find(threadId);
    if (!thread) return;
    const request =
      message.id === undefined ? undefined : { id: message.id, method: message.method, params: message.params };
    if (request && !this.canAsk(thread, request)) return;
    const action = notification && actionFor(notification, workspace.isShared);
    if (action) workspace.dispatch(threadId, action);
    this.apply(threadId, this.decoderOf(threadId).decode(message), at);
    if (request) workspace.dispatch(threadId, { type: 'requested', request });
  }

  forget(threadId: string): void {
    this.decoders.get(threadId)?.close();
    this.decoders.delete(threadId);
  }

  /** The connection has ended. A decoder that missed messages must not join what comes next to what came before. */
  reset(): void {
    for (const threadId of [...this.decoders.keys()]) this.forget(threadId);
    this.held.clear();
    this.foreign.clear();
    this.unaddressed.length = 0;
  }

  private route(message: ServerMessage, notification: Notification | undefined): void {
    const named = isObject(message.params) ? message.params.threadId : undefined;
    const threadId = typeof named === 'string' ? named : this.workspace.threads.findLast(takesUnaddressed)?.id;
    if (threadId === undefined) {
      if (!notification) this.unaddressed.push(message);
    } else if (this.held.has(threadId)) this.held.get(threadId)?.push(message);
    else if (this.workspace.find(threadId)) this.deliver(threadId, message, Date.now(), notification);
    else if (this.foreign.has(threadId)) this.refuseIfPrivate(message);
    else if (!BROADCAST.test(message.method)) this.identify(threadId, message);
  }

  /** A sub-agent is never announced, and a shared server also sends us those of other people's threads. */
  private identify(threadId: string, first: ServerMessage): void {
    const held = [first];
    this.held.set(threadId, held);
    const adopt = async (): Promise<void> => {
      if (!this.workspace.find(threadId)) await adoptAgent(this.workspace, threadId, held).catch(() => {});
      this.release(threadId);
    };
    // One at a time, so that an agent is known before its own agents.
    this.identified = this.identified.then(adopt);
  }

  private release(threadId: string): void {
    const messages = this.held.get(threadId) ?? [];
    this.held.delete(threadId);
    if (this.workspace.find(threadId)) this.foreign.delete(threadId);
    else this.foreign.add(threadId);
    for (const message of messages) this.route(message, this.read(message));
  }

  private read(message: ServerMessage): Notification | undefined {
    try {
      return readNotification(message);
    } catch (error) {
      this.workspace.listener.notice('warning', messageOf(error));
      return undefined;
    }
  }

  private canAsk(thread: Thread, request: OpenRequest): boolean {
    if (promptFor(request, { run: thread.run })) return true;
    const fate = this.refuseIfPrivate(request) ? 'so it was refused.' : 'so it waits for another client to answer.';
    const text = `Codex made a request that codex-ink does not know (${request.method}), ${fate}`;
    this.workspace.handle(thread).notify('warning', text);
    return false;
  }

  /** On a shared server even an error would decide a request, for every client. */
  private refuseIfPrivate({ id, method }: ServerMessage): boolean {
    const { isShared, client } = this.workspace;
    if (id !== undefined && !isShared) client.refuse(id, `codex-ink cannot answer ${method}`);
    return !isShared;
  }

  private decoderOf(threadId: string): ThreadDecoder {
    const decoder =
      this.decoders.get(threadId) ??
      createThreadDecoder({
        threadId,
        rawReasoning: this.workspace.setup.config.show_raw_agent_reasoning === true,
        rollout: () => this.workspace.find(threadId)?.rollout,
        emit: (events) => this.apply(threadId, events, Date.now()),
      });
    if (!this.decoders.has(threadId)) this.trackProcesses(threadId);
    this.decoders.set(threadId, decoder);
    return decoder;
  }

  private apply(threadId: string, events: readonly Event[], at: number): void {
    if (events.length === 0) return;
    this.workspace.dispatch(threadId, { type: 'events', events: events.map((event) => ({ ...event, at })) });
    if (events.some(({ type }) => type !== 'delta')) this.trackProcesses(threadId);
  }

  private trackProcesses(threadId: string): void {
    const run = this.workspace.find(threadId)?.run;
    if (!run) return;
    const calls = [...runningCommands(run), ...run.terminals, ...run.active.filter(({ kind }) => kind === 'hook')];
    processOf(this.workspace.connection.server)?.leftovers.track(threadId, calls);
  }
}

function takesUnaddressed({ role, link }: Thread): boolean {
  return role === 'main' && link === 'attached';
}

function actionFor({ method, params }: Notification, hasOtherClients: boolean): ThreadAction | undefined {
  switch (method) {
    case 'serverRequest/resolved':
      return { type: 'requestResolved', requestId: params.requestId, hasOtherClients };
    case 'thread/settings/updated':
      return { type: 'settings', settings: reportedSettings(params.threadSettings) };
    case 'thread/goal/updated':
      return { type: 'goal', goal: params.goal };
    case 'thread/goal/cleared':
      return { type: 'goal', goal: undefined };
    case 'turn/diff/updated':
      return { type: 'turnDiff', diff: params.diff };
    case 'item/autoApprovalReview/completed': {
      const denial = denialIn(params);
      return denial && { type: 'denied', denial };
    }
    default:
      return undefined;
  }
}
