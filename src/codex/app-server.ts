import type { PrivateServer } from '../processes/private-server.js';
import { readableError } from '../protocol/error-text.js';
import { isObject, parseJson, reader, text } from '../protocol/fields.js';
import { createLineSplitter } from '../run-files/json-lines.js';
import { readInBatches } from './gather.js';

/** A notification or, with an id, a request that must be answered exactly once. */
export interface ServerMessage {
  readonly id?: unknown;
  readonly method: string;
  readonly params?: unknown;
}

export interface ServerListener {
  message(message: ServerMessage): void;
  lineTooLong(): void;
  /** The server went without being asked to. */
  died(reason: string): void;
}

const ANSWER_PATIENCE_MS = 60_000;
const FAREWELL_PATIENCE_MS = 1000;
const readError = reader({ message: text });

/** JSON-RPC with one `codex app-server` process. */
export class AppServer {
  listener: ServerListener | undefined;
  private readonly waiting = new Map<unknown, (error: unknown, result?: unknown) => void>();
  private lastId = 0;
  private lastMethod: unknown;
  private gone: Error | undefined;

  constructor(readonly codex: PrivateServer) {
    const lines = createLineSplitter(
      (line) => this.receive(parseJson(line)),
      () => this.listener?.lineTooLong(),
    );
    readInBatches(codex.stdout, lines.push, () => this.lastMethod === 'item/agentMessage/delta');
    // A write to a server that has died fails, and its exit says so better.
    this.codex.stdin.on('error', () => {});
    this.codex.exited.then(
      ({ exitCode, signal }) => {
        const stderr = this.codex.stderrTail().split('\n').slice(-5).join('\n');
        this.end(new Error(`Codex exited (${signal ?? `code ${exitCode}`})${stderr ? `:\n${stderr}` : '.'}`));
      },
      (error: Error) => this.end(error),
    );
  }

  /** Why it is gone, if it is. */
  get death(): string | undefined {
    return this.gone?.message;
  }

  /** Rejects with Codex's own message if it refuses, dies or does not answer in time. */
  request(method: string, params: object = {}, patienceMs = ANSWER_PATIENCE_MS): Promise<unknown> {
    if (this.gone) return Promise.reject(this.gone);
    const id = ++this.lastId;
    this.send({ id, method, params });
    return new Promise((resolve, reject) => {
      const settle = (error: unknown, result?: unknown): void => {
        clearTimeout(timer);
        this.waiting.delete(id);
        if (error) reject(error);
        else resolve(result);
      };
      const timer = setTimeout(() => settle(new Error(`Codex did not answer ${method}.`)), patienceMs);
      this.waiting.set(id, settle);
    });
  }

  send(message: object): void {
    if (!this.gone) this.codex.stdin.write(`${JSON.stringify(message)}\n`);
  }

  /**
   * Closing its stdin lets Codex end its own children, which signals would orphan. It then takes seconds to go,
   * so we wait only to learn that it is still listening. One that is not has to be killed.
   */
  async close(): Promise<void> {
    this.listener = undefined;
    if (this.gone) return;
    const listening = new Promise<boolean>((resolve) => {
      this.waiting.set('farewell', () => resolve(true));
      setTimeout(resolve, FAREWELL_PATIENCE_MS, false).unref();
    });
    this.send({ id: 'farewell', method: 'thread/loaded/list', params: {} });
    if (!(await listening)) await this.codex.kill();
    this.codex.stdin.end();
  }

  private receive(message: unknown): void {
    if (!isObject(message)) return;
    const { id, method, error, result } = message;
    this.lastMethod = method;
    if (typeof method === 'string') this.listener?.message({ ...message, method });
    else this.waiting.get(id)?.(error && new Error(readableError(readError(error).message)), result);
  }

  private end(reason: Error): void {
    this.gone = reason;
    this.listener?.died(reason.message);
    for (const settle of this.waiting.values()) settle(reason);
  }
}
