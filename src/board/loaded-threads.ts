import type { CodexClient } from '../codex/client.js';
import type { Notification } from '../codex/notifications.js';
import type { ThreadInfo } from '../codex/schemas.js';
import { agentFacts } from '../workspace/agents.js';

/**
 * The threads that a server has loaded, kept current from what it tells every client.
 * None of them is joined, so their text and output never reach us.
 */
export class LoadedThreads {
  readonly byId = new Map<string, ThreadInfo>();
  private readonly reading = new Map<string, ThreadInfo['status'] | undefined>();
  private readonly helpers = new Set<string>();

  constructor(
    readonly client: CodexClient,
    private readonly changed: () => void,
  ) {}

  async load(): Promise<void> {
    await Promise.all((await this.client.list('thread/loaded/list', {})).map((id) => this.read(id)));
  }

  receive({ method, params }: Notification): void {
    if (method === 'thread/closed') this.byId.delete(params.threadId);
    else if (method === 'thread/status/changed') this.setStatus(params.threadId, params.status);
    else return;
    this.changed();
  }

  private setStatus(threadId: string, status: ThreadInfo['status']): void {
    const known = this.byId.get(threadId);
    if (status.type === 'notLoaded') this.byId.delete(threadId);
    else if (known) this.byId.set(threadId, { ...known, status });
    if (this.reading.has(threadId)) this.reading.set(threadId, status);
    // A thread has no prompt to show until its first turn.
    else if (!known?.preview && !this.helpers.has(threadId)) void this.read(threadId);
  }

  private async read(threadId: string): Promise<void> {
    this.reading.set(threadId, undefined);
    const info = (await this.client.request('thread/read', { threadId }).catch(() => undefined))?.thread;
    const status = this.reading.get(threadId) ?? info?.status;
    this.reading.delete(threadId);
    if (!info || !status || status.type === 'notLoaded') return;
    if (isHelper(info)) this.helpers.add(threadId);
    else this.byId.set(threadId, { ...info, status });
    this.changed();
  }
}

/** Codex starts threads of its own, to write a title, review an action or keep memories. */
function isHelper(info: ThreadInfo): boolean {
  return info.ephemeral || (/"(?:subAgent|subagent|internal)"/.test(JSON.stringify(info.source)) && !agentFacts(info));
}
