import type { ThreadInfo } from '../codex/schemas.js';
import type { ListedRun } from '../run-files/listed-run.js';
import { RunCatalog } from '../run-files/run-catalog.js';
import { searchRuns } from '../run-files/search.js';
import type { Workspace } from '../workspace/workspace.js';
import { LoadedThreads } from './loaded-threads.js';
import { arrange, type BoardRow, fileRow, isActive, keyOf, serverRow } from './row.js';

export interface RunsListener {
  changed(): void;
  /** A run has come to need an answer, or has failed or ended. */
  alert(row: BoardRow): void;
}

/** Only the newest runs are read to sort them. Older ones follow in order of age, and are read when they are seen. */
const SORTED = { atFirst: 25, later: 150 };
const MOST_FOUND = 300;
const REFRESH_MS = 1000;
const GATHER_MS = 50;

/** Every run on the board: this machine's rollouts, and the threads of the server that we are connected to. */
export class BoardRuns {
  private readonly catalog: RunCatalog | undefined;
  private loaded: LoadedThreads | undefined;
  /** A remote server's saved threads, as its rollouts cannot be read. */
  private listed: ThreadInfo[] = [];
  private search:
    | { readonly words: string[]; readonly found: ListedRun[]; readonly stop: AbortController; isDone: boolean }
    | undefined;
  private sorted: BoardRow[] = [];
  private sortedFiles = SORTED.atFirst;
  private refreshSoon: NodeJS.Timeout | undefined;
  private readonly cleanUps: (() => void)[];

  constructor(
    private readonly workspace: Workspace,
    private readonly listener: RunsListener,
    private readonly keepSecrets?: boolean,
  ) {
    this.catalog = workspace.isRemote ? undefined : new RunCatalog({ keepSecrets });
    const timer = setInterval(() => {
      this.sortedFiles = SORTED.later;
      this.refresh();
    }, REFRESH_MS);
    this.cleanUps = [
      () => clearInterval(timer),
      this.catalog?.subscribe(() => this.changed()) ?? (() => {}),
      workspace.onNotification((notification) => this.loaded?.receive(notification)),
    ];
    this.refresh();
  }

  get length(): number {
    return this.sorted.length + (this.search ? 0 : Math.max(0, (this.catalog?.files.length ?? 0) - this.sortedFiles));
  }

  /** False while more runs may yet be found. */
  get isComplete(): boolean {
    if (this.search) return this.search.isDone && this.search.found.length < MOST_FOUND;
    return this.catalog?.isComplete ?? this.listed.length < MOST_FOUND;
  }

  /** Only the sorted runs can change places, so only they are looked for. */
  indexOf(key: string | undefined): number {
    return this.sorted.findIndex((row) => row.key === key);
  }

  slice(start: number, end: number): BoardRow[] {
    const offset = this.sortedFiles - this.sorted.length;
    const hasOlder = end > this.sorted.length && !this.search;
    const older = hasOlder ? (this.catalog?.range(Math.max(start + offset, this.sortedFiles), end + offset) ?? []) : [];
    return this.sorted.slice(start, end).concat(older.map((run) => this.rowOf(run)));
  }

  /** Keeps only the runs that have every word, as `codex-ink list` finds them. */
  filter(query: string): void {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    if (words.join(' ') === (this.search?.words.join(' ') ?? '')) return;
    this.search?.stop.abort();
    this.search =
      words.length === 0 ? undefined : { words, found: [], stop: new AbortController(), isDone: !this.catalog };
    if (this.search && this.catalog) void this.find(this.search).catch(() => {});
    this.refresh();
  }

  /** Call when the workspace has connected. */
  readonly refresh = (): void => {
    clearTimeout(this.refreshSoon);
    this.refreshSoon = undefined;
    this.followServer();
    const before = new Map(this.sorted.map((row) => [row.key, row]));
    this.sorted = arrange(this.rows());
    for (const row of this.sorted) if (isNews(before.get(row.key), row)) this.listener.alert(row);
    this.listener.changed();
  };

  close(): void {
    clearTimeout(this.refreshSoon);
    this.search?.stop.abort();
    this.loaded = undefined;
    for (const cleanUp of this.cleanUps.splice(0)) cleanUp();
  }

  private changed(): void {
    // The first screen is drawn as soon as its runs have been read.
    const delayMs = this.sortedFiles === SORTED.atFirst ? 0 : GATHER_MS;
    if (this.cleanUps.length > 0) this.refreshSoon ??= setTimeout(this.refresh, delayMs);
  }

  private rows(): BoardRow[] {
    const { search } = this;
    const newest = this.catalog?.range(0, this.sortedFiles) ?? [];
    // What a search found may have moved on since.
    const current = new Map(newest.flatMap((run) => (run.summary ? [[run.file.path, run]] : [])));
    const files = (search?.found.map((run) => ({ ...run, ...current.get(run.file.path) })) ?? newest).map((run) =>
      this.rowOf(run),
    );
    const hasWords = (...texts: (string | undefined)[]): boolean =>
      search?.words.every((word) => texts.join('\n').toLowerCase().includes(word)) ?? true;
    // These are known to fit before the search has come to them.
    const named = search ? newest.map((run) => this.rowOf(run)).filter((row) => hasWords(row.name, row.prompt)) : [];
    // A thread that has had no turn is only somebody's empty window.
    const ofServer = [...(this.loaded?.byId.values() ?? []), ...this.listed]
      .map(serverRow)
      .filter(
        (row) => (row.prompt || isActive(row) || row.parentId) && hasWords(row.name, row.prompt, row.cwd, row.branch),
      );
    const seen = new Set<string>();
    return [...files, ...named, ...ofServer].filter(({ key }) => !seen.has(key) && seen.add(key));
  }

  private rowOf(run: ListedRun & { readonly match?: { readonly line: string } }): BoardRow {
    const row = fileRow(run, this.loaded?.byId.get(keyOf(run)), Date.now());
    return run.match && !isActive(row) ? { ...row, activity: run.match.line } : row;
  }

  private followServer(): void {
    const { workspace } = this;
    const client = workspace.isConnected && workspace.client.isOpen ? workspace.client : undefined;
    if (client === this.loaded?.client) return;
    this.loaded = client && new LoadedThreads(client, () => this.changed());
    this.loaded?.load().catch(() => {});
    if (!client || this.catalog) return;
    const sourceKinds = ['cli', 'vscode', 'exec', 'appServer', 'subAgentThreadSpawn'] as const;
    const params = { sortKey: 'updated_at', useStateDbOnly: true } as const;
    const list = async (): Promise<void> => {
      this.listed = [];
      for await (const page of client.pages('thread/list', {
        ...params,
        modelProviders: [],
        sourceKinds: [...sourceKinds],
      })) {
        // Only the loaded threads' states are kept current.
        this.listed.push(...page.map((info) => ({ ...info, status: { type: 'notLoaded' } })));
        this.changed();
        if (this.listed.length >= MOST_FOUND) return;
      }
    };
    list().catch(() => {});
  }

  private async find(search: NonNullable<BoardRuns['search']>): Promise<void> {
    const options = { signal: search.stop.signal, keepSecrets: this.keepSecrets, isTyped: true };
    for await (const run of searchRuns({ words: search.words }, options)) {
      this.changed();
      if (search.found.push(run) === MOST_FOUND) break;
    }
    search.isDone = true;
    this.changed();
  }
}

/** An agent that ends is its parent's business, and one that goes quiet has not ended. */
function isNews(before: BoardRow | undefined, row: BoardRow): boolean {
  if (!before || before.state === row.state || before.state === 'reading') return false;
  return row.state === 'needsYou' || (isActive(before) && !isActive(row) && row.parentId === undefined);
}
