import type { CodexClient } from '../../codex/client.js';
import type { Notification } from '../../codex/notifications.js';
import { fileQuery, withFileMatches } from '../../input/composer/popup.js';
import type { ThreadHandle } from '../../workspace/thread-handle.js';
import type { Workspace } from '../../workspace/workspace.js';

/** In Codex's query language. It gives only its best fifty, and Git's own files could be all of those. */
const OUTSIDE_GIT = '!^.git/ !/.git/ ';

interface Search {
  readonly client: CodexClient;
  readonly thread: ThreadHandle;
  readonly sessionId: string;
  asked?: string;
  found?: { readonly query: string; readonly paths: readonly string[] };
  hasSeenAll?: boolean;
}

/** Fills the `@` popup. Codex walks the folder once for each popup, and sends matches as it finds them. */
export class FileSearch {
  private search: Search | undefined;
  private serial = 0;

  constructor(private readonly workspace: Workspace) {}

  /** Starts, changes or stops the search, as the thread's draft now needs. */
  follow(thread: ThreadHandle): void {
    const { draft, settings } = thread.state;
    const client = draft.popup?.sigil === '@' && this.workspace.isConnected ? this.workspace.client : undefined;
    if (this.search && (this.search.client !== client || this.search.thread.id !== thread.id)) {
      thread.inBackground(
        this.search.client.request('fuzzyFileSearch/sessionStop', { sessionId: this.search.sessionId }),
      );
      this.search = undefined;
    }
    if (!client) return;
    if (!this.search) {
      this.search = { client, thread, sessionId: `files-${++this.serial}` };
      thread.inBackground(
        client.request('fuzzyFileSearch/sessionStart', { sessionId: this.search.sessionId, roots: [settings.cwd] }),
      );
    }
    const query = fileQuery(draft);
    if (query && query !== this.search.asked) {
      thread.inBackground(
        client.request('fuzzyFileSearch/sessionUpdate', {
          sessionId: this.search.sessionId,
          query: OUTSIDE_GIT + query,
        }),
      );
    }
    this.search.asked = query;
  }

  receive({ method, params }: Notification): void {
    const { search } = this;
    if (!search || !('sessionId' in params) || params.sessionId !== search.sessionId) return;
    if (method === 'fuzzyFileSearch/sessionUpdated') {
      search.found = { query: params.query.slice(OUTSIDE_GIT.length), paths: params.files.map(({ path }) => path) };
    } else search.hasSeenAll = true;
    const { found, hasSeenAll, thread } = search;
    // Until every file has been seen, "no matches" may be untrue.
    if (!found || (found.paths.length === 0 && !hasSeenAll)) return;
    const draft = withFileMatches(thread.state.draft, found.query, found.paths);
    if (draft !== thread.state.draft) thread.dispatch({ type: 'editDraft', draft });
  }
}
