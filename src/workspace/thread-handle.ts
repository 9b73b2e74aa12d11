import { ConnectionLostError } from '../codex/errors.js';
import type { Method, RequestParams } from '../codex/params.js';
import type { Reply } from '../codex/replies.js';
import { messageOf } from '../errors.js';
import type { NoticeLevel } from '../protocol/event.js';
import type { NewCell } from '../run/update.js';
import type { ThreadAction } from '../thread/actions.js';
import type { Thread } from '../thread/thread.js';
import type { Workspace } from './workspace.js';

type ThreadMethod = { [Name in Method]: RequestParams[Name] extends { threadId: string } ? Name : never }[Method];

/** One thread of a workspace. Work that holds this stays with its thread, whichever has the focus by then. */
export class ThreadHandle {
  readonly id: string;

  constructor(
    private readonly workspace: Workspace,
    private last: Thread,
  ) {
    this.id = last.id;
  }

  /** As it is now or, once it is closed, as this last saw it. */
  get state(): Thread {
    this.last = this.workspace.find(this.id) ?? this.last;
    return this.last;
  }

  dispatch(action: ThreadAction): void {
    this.workspace.dispatch(this.id, action);
  }

  add(cell: NewCell): void {
    this.dispatch({ type: 'addCell', cell });
  }

  notify(level: NoticeLevel, text: string, hint?: string): void {
    if (this.workspace.find(this.id)) this.add({ kind: 'notice', level, text, hint });
    else this.workspace.listener.notice(level, text);
  }

  request<Name extends ThreadMethod>(
    method: Name,
    params: Omit<RequestParams[Name], 'threadId'>,
  ): Promise<Reply<Name>> {
    return this.workspace.client.request(method, { threadId: this.id, ...params } as RequestParams[Name]);
  }

  /** Queued messages wait until `work` is done, as they do for a slash command. */
  async holdingMessages(work: () => Promise<unknown>): Promise<void> {
    this.dispatch({ type: 'commandStarted' });
    await work().finally(() => this.dispatch({ type: 'commandEnded' }));
  }

  /** Lets work go on by itself, and says so in history if it fails. */
  inBackground(work: unknown): void {
    Promise.resolve(work).catch((error: unknown) => this.report(error));
  }

  report(error: unknown): void {
    // A lost connection is told once, and not by everything that waited on it.
    if (!(error instanceof ConnectionLostError)) this.notify('error', messageOf(error));
  }
}
