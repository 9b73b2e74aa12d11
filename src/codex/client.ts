import { setTimeout as sleep } from 'node:timers/promises';
import type * as z from 'zod/mini';
import { UserError } from '../errors.js';
import { isObject, parseJson } from '../protocol/fields.js';
import { CodexError, ConnectionLostError, isRefusal, METHOD_NOT_FOUND } from './errors.js';
import { mergingDeltas } from './merge-deltas.js';
import type { RequestId, ServerMessage } from './notifications.js';
import type { Method, Paging, RequestParams } from './params.js';
import { REPLIES, type Reply } from './replies.js';
import { parseStrictly } from './schemas.js';
import type { Transport } from './transports/transport.js';

export interface ClientListener {
  message(message: ServerMessage): void;
  messageTooLong(): void;
  /** The connection ended, and not by `close`. */
  lost(reason: string): void;
}

type ListMethod = { [Name in Method]: Reply<Name> extends { nextCursor?: unknown } ? Name : never }[Method];
type Entries<Name extends ListMethod> = Reply<Name>['data'];

const REPLY_TIMEOUT_MS = 60_000;
const RETRY_DELAYS_MS = [25, 50, 100, 200, 400, 800, 1600, 3200];
const PAGE_SIZE = 100;

/** Typed JSON-RPC with one `codex app-server`, over any transport. */
export class CodexClient {
  private listener: ClientListener | undefined;
  /** What came before anyone listened. */
  private readonly early: ServerMessage[] = [];
  private readonly waiting = new Map<unknown, (error: Error | undefined, result?: unknown) => void>();
  private lastId = 0;
  private ending: Error | undefined;

  constructor(private readonly transport: Transport) {
    const messages = mergingDeltas((message) => this.receive(message));
    transport.listen({
      message(text) {
        const message = parseJson(text);
        if (isObject(message)) messages.push(message);
      },
      messageTooLong: () => this.listener?.messageTooLong(),
      closed: (reason) => {
        messages.flush();
        this.end(reason);
      },
    });
  }

  get isOpen(): boolean {
    return this.ending === undefined;
  }

  listen(listener: ClientListener | undefined): void {
    this.listener = listener;
    for (const message of this.early.splice(0)) listener?.message(message);
    if (this.ending) listener?.lost(this.ending.message);
  }

  /** Rejects with a `CodexError` if Codex refuses, and with a `ConnectionLostError` if it goes. */
  async request<Name extends Method>(
    method: Name,
    params: RequestParams[Name],
    timeoutMs = REPLY_TIMEOUT_MS,
  ): Promise<Reply<Name>> {
    const result = await this.callWithRetries(method, params, timeoutMs);
    const schema = (REPLIES as Partial<Record<Method, () => z.ZodMiniType>>)[method];
    return (schema ? parseStrictly(`its answer to ${method}`, schema, result) : result) as Reply<Name>;
  }

  /** The entries of one of the server's lists, a page at a time, for as long as they are wanted. */
  async *pages<Name extends ListMethod>(
    method: Name,
    params: RequestParams[Name],
  ): AsyncGenerator<Entries<Name>, void> {
    let cursor: string | undefined;
    do {
      const paging: Paging = { limit: PAGE_SIZE, cursor };
      const { data, nextCursor } = await this.request(method, { ...paging, ...params });
      yield data;
      cursor = nextCursor === cursor ? undefined : nextCursor;
    } while (cursor !== undefined);
  }

  async list<Name extends ListMethod>(method: Name, params: RequestParams[Name]): Promise<Entries<Name>> {
    const entries: unknown[] = [];
    for await (const page of this.pages(method, params)) entries.push(...page);
    return entries as Entries<Name>;
  }

  /** Stops the turn or, if Codex has moved on to another (as in a review or a goal), that one. */
  async interrupt(threadId: string, turnId: string): Promise<void> {
    await followingTurn(turnId, (id) => this.request('turn/interrupt', { threadId, turnId: id }));
  }

  /** Steers the turn or, as `interrupt` does, the one that Codex has moved on to. */
  async steer(params: RequestParams['turn/steer']): Promise<void> {
    await followingTurn(params.expectedTurnId, (id) => this.request('turn/steer', { ...params, expectedTurnId: id }));
  }

  notify(method: 'initialized'): void {
    this.send({ method });
  }

  answer(id: RequestId, result: unknown): void {
    this.send({ id, result });
  }

  /** On a shared server this decides the request for every client. */
  refuse(id: RequestId, message: string): void {
    this.send({ id, error: { code: METHOD_NOT_FOUND, message } });
  }

  close(): void {
    this.listener = undefined;
    this.transport.close();
    this.end(new Error('The connection to Codex was closed.'));
  }

  private async callWithRetries(method: string, params: object, timeoutMs: number): Promise<unknown> {
    for (const delayMs of RETRY_DELAYS_MS) {
      try {
        return await this.call(method, params, timeoutMs);
      } catch (error) {
        if (!isRefusal(error, 'overloaded')) throw error;
        // Requests that were turned away together should not come back together.
        await sleep(delayMs * (1 + Math.random()));
      }
    }
    return this.call(method, params, timeoutMs);
  }

  private call(method: string, params: object, timeoutMs: number): Promise<unknown> {
    if (this.ending) return Promise.reject(this.ending);
    const id = ++this.lastId;
    this.send({ id, method, params });
    return new Promise((resolve, reject) => {
      const settle = (error: Error | undefined, result?: unknown): void => {
        clearTimeout(timer);
        this.waiting.delete(id);
        if (error) reject(error);
        else resolve(result);
      };
      const timer = setTimeout(() => settle(new Error(`Codex did not answer ${method}.`)), timeoutMs);
      this.waiting.set(id, settle);
    });
  }

  private send(message: object): void {
    if (this.isOpen) this.transport.send(JSON.stringify(message));
  }

  private receive(message: Readonly<Record<string, unknown>>): void {
    if (!this.isOpen) return;
    if (typeof message.method !== 'string') this.waiting.get(message.id)?.(errorIn(message.error), message.result);
    else if (this.listener) this.listener.message(message as unknown as ServerMessage);
    else this.early.push(message as unknown as ServerMessage);
  }

  private end(reason: Error): void {
    if (this.ending) return;
    this.ending = reason instanceof UserError ? reason : new ConnectionLostError(reason.message);
    this.listener?.lost(reason.message);
    for (const settle of this.waiting.values()) settle(this.ending);
  }
}

function errorIn(error: unknown): CodexError | undefined {
  if (!isObject(error)) return undefined;
  return new CodexError(String(error.message), typeof error.code === 'number' ? error.code : undefined);
}

async function followingTurn(turnId: string, send: (turnId: string) => Promise<unknown>): Promise<void> {
  try {
    await send(turnId);
  } catch (error) {
    const active = error instanceof CodexError ? error.activeTurnId : undefined;
    if (active === undefined) throw error;
    await send(active);
  }
}
