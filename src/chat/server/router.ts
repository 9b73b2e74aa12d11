import type { ServerMessage } from '../../codex/app-server.js';
import { createThreadDecoder, type ThreadDecoder } from '../../codex/thread-decoder.js';
import { createAppServerDecoder } from '../../protocol/app-server/decode.js';
import type { Decoder, Event } from '../../protocol/event.js';
import { anything, maybeText, reader, text } from '../../protocol/fields.js';
import { EMPTY_RUN, type Run } from '../../run/run.js';
import { updateAll } from '../../run/update.js';
import type { Chat } from '../chat.js';
import { RequestQueue } from '../request-queue.js';
import { rolloutOf, threadSettings } from '../threads/thread.js';
import { endAbandonedCommands, followProcesses, sendInterrupt, stopAwaitedAgents } from '../turns/interrupt.js';
import { finishTurn } from '../turns/turn-end.js';
import { sendSteers } from '../turns/turns.js';

const readAddress = reader({ threadId: maybeText });
const readParams = reader({ requestId: anything, threadSettings: anything, diff: text });

/** Sends each of the server's messages where it belongs. Only the open thread's reach the screen. */
export class Router {
  readonly requests: RequestQueue;
  private held: ServerMessage[] = [];
  private own: { readonly threadId?: string; readonly decoder: ThreadDecoder } | undefined;
  /** Sub-agents at work, followed only so that their approvals can show what they ask for, and Esc can stop them. */
  private readonly others = new Map<string, { readonly decode: Decoder; run: Run }>();

  constructor(private readonly chat: Chat) {
    this.requests = new RequestQueue(chat);
  }

  receive(message: ServerMessage): void {
    const { chat } = this;
    // A new thread's first messages can arrive with the reply that names it.
    if (!chat.state.ready) {
      this.held.push(message);
      return;
    }
    const { threadId = chat.threadId } = readAddress(message.params);
    if (message.method === 'serverRequest/resolved') this.requests.dismiss(readParams(message.params).requestId);
    if (threadId === undefined || threadId === chat.threadId) this.receiveOwn(message);
    else this.receiveOther(threadId, message);
  }

  releaseHeld(): void {
    for (const message of this.held.splice(0)) this.receive(message);
  }

  /** What a dead server asked can no longer be answered, and its sub-agents went with it. */
  forgetServer(): void {
    this.requests.dismissAll();
    this.held = this.held.filter(({ id }) => id === undefined);
    this.others.clear();
  }

  private receiveOwn(message: ServerMessage): void {
    const { chat } = this;
    const { threadId } = chat;
    const { id, method, params } = message;
    if (id !== undefined && !this.requests.add(message, chat.app.state.run)) return;
    if (method === 'turn/diff/updated') chat.set({ turnDiff: readParams(params).diff });
    if (method === 'thread/settings/updated') chat.set({ settings: threadSettings(readParams(params).threadSettings) });
    if (!this.own || this.own.threadId !== threadId) {
      this.own?.decoder.close();
      const emit = (events: readonly Event[]): void => this.applyAll(events);
      const decoder = createThreadDecoder({ threadId: threadId ?? '', rollout: () => rolloutOf(threadId), emit });
      this.own = { threadId, decoder };
    }
    this.applyAll(this.own.decoder.decode({ id, method, params }));
  }

  private applyAll(events: readonly Event[]): void {
    const { chat } = this;
    const at = Date.now();
    for (const event of events) {
      this.apply({ ...event, at });
      if (event.type !== 'delta') followProcesses(chat);
    }
  }

  private apply(event: Event): void {
    const { chat } = this;
    if (event.type === 'turnEnded') {
      if (event.outcome === 'interrupted') chat.attempt(stopAwaitedAgents(chat, this.others));
      finishTurn(chat, event);
      if (!chat.app.state.run.turn?.awaitingApproval.length) this.requests.dismissAll(chat.threadId);
      return;
    }
    chat.app.dispatch([event]);
    if (event.type === 'turnStarted') {
      chat.set({ turnDiff: '' });
      sendInterrupt(chat);
      sendSteers(chat);
    } else if (event.type === 'itemCompleted' && event.item.kind === 'user') {
      chat.set({ steers: chat.state.steers.filter(({ id }) => id !== event.item.id) });
    } else if (event.type === 'itemStarted' && event.item.kind === 'command') {
      // It was being started as the turn stopped.
      if (chat.app.state.run.outcome === 'interrupted') chat.attempt(endAbandonedCommands(chat));
    }
  }

  private receiveOther(threadId: string, message: ServerMessage): void {
    const other = this.others.get(threadId) ?? { decode: createAppServerDecoder(threadId), run: EMPTY_RUN };
    other.run = updateAll(other.run, other.decode(message)).run;
    if (message.id !== undefined)
      this.requests.add(message, { ...other.run, session: this.chat.app.state.run.session });
    if (message.method === 'turn/completed') this.requests.dismissAll(threadId);
    if (other.run.turn || other.run.active.length > 0) this.others.set(threadId, other);
    else this.others.delete(threadId);
  }
}
