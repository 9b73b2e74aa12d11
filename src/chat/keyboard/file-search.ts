import type { AppServer, ServerMessage } from '../../codex/app-server.js';
import { fileQuery, withFileMatches } from '../../input/composer/popup.js';
import { list, reader, text } from '../../protocol/fields.js';
import type { Chat } from '../chat.js';

/** In Codex's query language. It gives only its best fifty, and Git's own files could be all of those. */
const OUTSIDE_GIT = '!^.git/ !/.git/ ';

const readUpdate = reader({ sessionId: text, query: text, files: list });
const readFile = reader({ path: text });

interface Search {
  readonly server: AppServer;
  readonly sessionId: string;
  asked?: string;
  found?: { readonly query: string; readonly paths: readonly string[] };
  hasSeenAll?: boolean;
}

/** Fills the `@` popup. Codex walks the folder once for each popup, and sends matches as it finds them. */
export class FileSearch {
  private search: Search | undefined;
  private serial = 0;

  constructor(private readonly chat: Chat) {}

  /** Starts, changes or stops the search, as the composer now needs. */
  sync(): void {
    const { server, state } = this.chat;
    const isOpen = state.composer.popup?.sigil === '@';
    if (this.search && (!isOpen || this.search.server !== server)) {
      this.send(this.search, 'sessionStop');
      this.search = undefined;
    }
    if (!isOpen) return;
    if (!this.search) {
      this.search = { server, sessionId: `files-${++this.serial}` };
      this.send(this.search, 'sessionStart', { roots: [state.settings.cwd] });
    }
    const query = fileQuery(state.composer);
    if (query && query !== this.search.asked) this.send(this.search, 'sessionUpdate', { query: OUTSIDE_GIT + query });
    this.search.asked = query;
  }

  receive({ method, params }: ServerMessage): void {
    const { chat, search } = this;
    if (!search || !method.startsWith('fuzzyFileSearch/')) return;
    const { sessionId, query, files } = readUpdate(params);
    if (sessionId !== search.sessionId) return;
    if (method.endsWith('Completed')) search.hasSeenAll = true;
    else search.found = { query: query.slice(OUTSIDE_GIT.length), paths: files.map((file) => readFile(file).path) };
    const { found, hasSeenAll } = search;
    // Until every file has been seen, "no matches" may be untrue.
    if (!found || (found.paths.length === 0 && !hasSeenAll)) return;
    const composer = withFileMatches(chat.state.composer, found.query, found.paths);
    if (composer !== chat.state.composer) chat.set({ composer });
  }

  private send({ server, sessionId }: Search, verb: string, params?: object): void {
    if (server.death === undefined)
      this.chat.attempt(server.request(`fuzzyFileSearch/${verb}`, { sessionId, ...params }));
  }
}
