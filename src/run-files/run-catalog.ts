import { listRollouts, type RolloutFile, statRollout } from './rollouts.js';
import { type RunSummary, summarizeRun } from './run-summary.js';

const TICK_MS = 1000;
/** Looking for new runs takes at most this share of the time, however many there are. */
const SCAN_SHARE = 0.02;
/** Busy runs keep their places. One moves to the top only when it wakes after this long. */
const WAKING_MS = 60_000;

export interface ListedRun {
  readonly file: RolloutFile;
  /** Absent until the file has been read. */
  readonly summary?: RunSummary;
}

/** The runs on this machine, newest first. Only those that someone asks to see are read. */
export class RunCatalog {
  #files = listRollouts();
  #nextScanAt = 0;
  #changed = (): void => {};
  readonly #summaries = new Map<string, RunSummary>();
  readonly #reading = new Set<string>();

  get files(): readonly RolloutFile[] {
    return this.#files;
  }

  /** The runs in a range as they are known now. Any that have changed are read again. */
  range(start: number, end: number): ListedRun[] {
    return this.#files.slice(start, end).map((listed) => {
      const file = statRollout(listed.path) ?? listed;
      const summary = this.#summaries.get(file.path);
      if (summary?.size !== file.size && !this.#reading.has(file.path)) void this.#read(file, summary);
      return { file, summary };
    });
  }

  /** Calls `changed` every second, and when a run has been read, until its result is called. */
  subscribe(changed: () => void): () => void {
    this.#changed = changed;
    const timer = setInterval(() => {
      if (performance.now() >= this.#nextScanAt) this.#scan();
      changed();
    }, TICK_MS);
    return () => {
      clearInterval(timer);
      this.#changed = () => {};
    };
  }

  async #read(file: RolloutFile, earlier: RunSummary | undefined): Promise<void> {
    this.#reading.add(file.path);
    this.#summaries.set(file.path, await summarizeRun(file, earlier));
    this.#reading.delete(file.path);
    // A file that is growing fast waits for the next tick, or it would be read without a pause.
    if (!earlier || statRollout(file.path)?.size === file.size) this.#changed();
  }

  #scan(): void {
    const start = performance.now();
    const known = new Map(this.#files.map((file) => [file.path, file.modifiedAt]));
    const found = new Map(listRollouts().map((file) => [file.path, file]));
    const woken = [...found.values()].filter(({ path, modifiedAt }) => modifiedAt - (known.get(path) ?? 0) > WAKING_MS);
    for (const { path } of woken) found.delete(path);
    this.#files = woken.concat(this.#files.flatMap(({ path }) => found.get(path) ?? []));
    this.#nextScanAt = start + (performance.now() - start) / SCAN_SHARE;
  }
}
