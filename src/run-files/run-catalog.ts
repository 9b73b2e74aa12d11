import { setImmediate as nextTurn } from 'node:timers/promises';
import { type ListedRun, listedRun } from './listed-run.js';
import { byLastWrite, type RolloutFile, statRollout, threadNames, walkRollouts } from './rollouts.js';
import { type RunSummary, summarizeRun } from './run-summary.js';

const TICK_MS = 1000;
/** Looking for new runs takes at most this share of the time, however many there are. */
const SCAN_SHARE = 0.02;
/** A scan lets keys and drawing through after each this many files. The first screen waits for one such slice. */
const SCAN_SLICE = 100;
/** The first whole scan waits until that screen is drawn. */
const FIRST_SCAN_MS = 100;
/** Busy runs keep their places. One moves to the top only when it wakes after this long. */
const WAKING_MS = 60_000;
const SUMMARIES_KEPT = 300;

/**
 * The runs on this machine, newest first. Only those that someone asks to see are read, and only the latest of those
 * are remembered. Codex's helper threads leave the list as they are read.
 */
export class RunCatalog {
  #files: RolloutFile[] = [];
  #names = threadNames();
  #isComplete = false;
  #nextScanAt = 0;
  #changed = (): void => {};
  /** The one that was asked for last comes last. */
  readonly #runs = new Map<string, ListedRun>();
  readonly #reading = new Set<string>();
  readonly #helpers = new Set<string>();
  readonly #keepSecrets: boolean | undefined;

  constructor({ keepSecrets }: { readonly keepSecrets?: boolean } = {}) {
    this.#keepSecrets = keepSecrets;
    for (const path of walkRollouts()) {
      const file = statRollout(path);
      if (file && this.#files.push(file) === SCAN_SLICE) break;
    }
    this.#isComplete = this.#files.length < SCAN_SLICE;
    this.#files.sort(byLastWrite);
  }

  get files(): readonly RolloutFile[] {
    return this.#files;
  }

  /** False for a moment at the start, while `files` has only the runs that started last. */
  get isComplete(): boolean {
    return this.#isComplete;
  }

  /** The runs in a range as they are known now. Any that have changed are read again. */
  range(start: number, end: number): ListedRun[] {
    return this.#files.slice(start, end).map((listed) => {
      const file = statRollout(listed.path) ?? listed;
      const known = this.#runs.get(file.path);
      if (known) this.#remember(known);
      if (known?.summary?.size !== file.size && !this.#reading.has(file.path)) void this.#read(file, known?.summary);
      return { ...known, file };
    });
  }

  /** Calls `changed` every second, and when a run has been read, until its result is called. */
  subscribe(changed: () => void): () => void {
    this.#changed = changed;
    const first = setTimeout(() => this.#isComplete || this.#scan(), FIRST_SCAN_MS);
    const timer = setInterval(() => {
      if (performance.now() >= this.#nextScanAt) void this.#scan();
      // A kill and a new name write nothing to the rollout.
      for (const [path, { file, summary }] of this.#runs) this.#runs.set(path, listedRun(file, summary, this.#names));
      changed();
    }, TICK_MS);
    return () => {
      clearTimeout(first);
      clearInterval(timer);
      this.#changed = () => {};
    };
  }

  async #read(file: RolloutFile, earlier: RunSummary | undefined): Promise<void> {
    this.#reading.add(file.path);
    const summary = await summarizeRun(file, { earlier, keepSecrets: this.#keepSecrets });
    this.#reading.delete(file.path);
    if (summary.isHelper) {
      this.#helpers.add(file.path);
      this.#files = this.#files.filter(({ path }) => path !== file.path);
    } else this.#remember(listedRun(file, summary, this.#names));
    // A file that is growing fast waits for the next tick, or it would be read without a pause.
    if (!earlier || statRollout(file.path)?.size === file.size) this.#changed();
  }

  #remember(run: ListedRun): void {
    this.#runs.delete(run.file.path);
    this.#runs.set(run.file.path, run);
    if (this.#runs.size > SUMMARIES_KEPT) this.#runs.delete(this.#runs.keys().next().value ?? '');
  }

  async #scan(): Promise<void> {
    const start = performance.now();
    this.#nextScanAt = Number.POSITIVE_INFINITY;
    const found = new Map<string, RolloutFile>();
    for (const path of walkRollouts()) {
      const file = statRollout(path);
      if (file && found.set(path, file).size % SCAN_SLICE === 0) await nextTurn();
    }
    for (const path of this.#helpers) found.delete(path);
    const known = new Map(this.#isComplete ? this.#files.map((file) => [file.path, file.modifiedAt]) : []);
    const woken = [...found.values()].filter(
      ({ path, modifiedAt }) => modifiedAt - (known.get(path) ?? Number.NEGATIVE_INFINITY) > WAKING_MS,
    );
    for (const { path } of woken) found.delete(path);
    this.#files = woken.sort(byLastWrite).concat(this.#files.flatMap(({ path }) => found.get(path) ?? []));
    this.#names = threadNames();
    this.#isComplete = true;
    this.#nextScanAt = start + (performance.now() - start) / SCAN_SHARE;
    this.#changed();
  }
}
