import { realpathSync } from 'node:fs';
import path from 'node:path';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../errors.js';
import { maskSecrets } from '../secrets/mask.js';
import { readRun } from './file.js';
import { type ListedRun, listedRun, type RunState, stateOf } from './listed-run.js';
import { type Match, matchRollout, type Term, termOf } from './match-rollout.js';
import { attempt, listEveryRollout, type RolloutFile, threadIdIn, threadNames } from './rollouts.js';
import { brief, type RunSummary, summarizeRun } from './run-summary.js';

/** Every part that is given must hold. */
export interface RunQuery {
  /** Each must be somewhere in the run's name, prompts, answers, commands or changed paths, in any letter case. */
  readonly words?: readonly string[];
  /** A file or folder that a patch changed: an absolute path, or the end of one. */
  readonly file?: string;
  /** The run was made in this folder, or in one under it. */
  readonly folder?: string;
  /** Epoch milliseconds. The run was active at some time between them. */
  readonly since?: number;
  readonly until?: number;
  readonly states?: readonly RunState[];
}

export interface SearchOptions {
  readonly signal?: AbortSignal;
  /** Hears of each file that could not be read, wholly or in part. */
  readonly onDamage?: (notice: string) => void;
  readonly keepSecrets?: boolean;
  /** The query is being typed, so the search waits a moment for the next key to abort it. */
  readonly isTyped?: boolean;
}

export interface FoundRun extends ListedRun {
  readonly summary: RunSummary;
  /** The line that has one of the words. */
  readonly match?: { readonly kind: Match['kind']; readonly line: string };
}

/** How long a search may keep keys and timers waiting. */
const SLICE_MS = 8;
const NEXT_KEY_MS = 120;
const BEFORE_WORD = 40;

/** The runs on this machine that fit, archived ones too, as they are found and the most recently written first. */
export async function* searchRuns(query: RunQuery, options: SearchOptions = {}): AsyncGenerator<FoundRun> {
  const { signal, onDamage, keepSecrets } = options;
  if (options.isTyped) await sleep(NEXT_KEY_MS);
  if (signal?.aborted) return;
  const names = threadNames();
  const terms = (query.words ?? []).filter((word) => word.trim() !== '').map((word) => termOf(word));
  const fileName = path.basename(query.file ?? '');
  if (!/^\.*$/.test(fileName)) terms.push(termOf(fileName, true));
  const isInFolder = folderTest(query.folder);
  const pause = createPause(signal);
  /** A rewound thread has several files. Its newest speaks for it, until it has been found. */
  const newest = new Map<string, RolloutFile | 'found'>();

  async function examine(file: RolloutFile, latest: RolloutFile, name = ''): Promise<FoundRun | undefined> {
    await pause();
    const isNamed = (term: Term): boolean => !term.isPath && name.toLowerCase().includes(term.word);
    const unnamed = terms.filter((term) => !isNamed(term));
    const scan = unnamed.length > 0 ? await matchRollout(file.path, unnamed, pause) : undefined;
    if (scan?.problem) onDamage?.(`${file.path} ${scan.problem}.`);
    if (scan && !scan.match) return undefined;
    const summary = await summarizeRun(latest, { keepSecrets });
    if (summary.state === 'unreadable') onDamage?.(`${latest.path} is not a rollout, or is damaged.`);
    if (summary.state === 'unreadable' || summary.isHelper || !isInFolder(summary.cwd)) return undefined;
    const run = { ...listedRun(latest, summary, names), summary };
    if (!fitsTimeAndState(run, query)) return undefined;
    if (query.file !== undefined && !(await changedFile(file.path, query.file, summary.cwd))) return undefined;
    const match = scan?.match ?? (terms[0] && { kind: 'name', text: name, word: terms[0].word });
    return { ...run, match: match && { kind: match.kind, line: matchingLine(match, keepSecrets) } };
  }

  for (const file of listEveryRollout()) {
    const id = threadIdIn(file.path) ?? file.path;
    const latest = newest.get(id) ?? file;
    newest.set(id, latest);
    if (latest === 'found' || latest.modifiedAt < (query.since ?? 0)) continue;
    if (signal?.aborted) return;
    const found = await examine(file, latest, names.get(id)).catch((error) => {
      if (!signal?.aborted) onDamage?.(`${file.path} cannot be read: ${messageOf(error)}.`);
    });
    if (!found || signal?.aborted) continue;
    newest.set(id, 'found');
    yield found;
  }
}

function createPause(signal: AbortSignal | undefined): () => Promise<void> | undefined {
  let dueAt = performance.now() + SLICE_MS;
  return () => {
    if (signal?.aborted) return Promise.reject(signal.reason);
    if (performance.now() < dueAt) return undefined;
    return nextTurn().then(() => {
      dueAt = performance.now() + SLICE_MS;
    });
  };
}

function fitsTimeAndState(run: FoundRun, { since, until, states }: RunQuery): boolean {
  const { createdAt = run.file.modifiedAt, updatedAt = run.file.modifiedAt } = run.summary;
  const isInTime = updatedAt >= (since ?? updatedAt) && createdAt <= (until ?? createdAt);
  return isInTime && (states?.includes(stateOf(run, Date.now())) ?? true);
}

function folderTest(folder: string | undefined): (cwd: string | undefined) => boolean {
  if (folder === undefined) return () => true;
  // A folder may be gone, or be reached through a link.
  const forms = (each: string): string[] => [each, attempt(() => realpathSync.native(each)) ?? each];
  const wanted = forms(path.resolve(folder));
  return (cwd) =>
    cwd !== undefined && forms(cwd).some((form) => wanted.some((each) => withSlash(form).startsWith(withSlash(each))));
}

/** The quick search cannot tell a patch that failed, or a name that was only mentioned. */
async function changedFile(rollout: string, file: string, cwd = ''): Promise<boolean> {
  const isWhole = path.isAbsolute(file) || /^\.\.|^\.$/.test(file);
  const wanted = withSlash(isWhole ? path.resolve(file) : path.join('/', file));
  for await (const events of readRun(rollout)) {
    for (const event of events) {
      if (event.type !== 'itemCompleted' || event.item.kind !== 'patch' || event.item.status !== 'completed') continue;
      const paths = event.item.changes.flatMap((change) => [change.path, change.movedTo ?? change.path]);
      if (paths.some((each) => withSlash(path.resolve(cwd, each)).includes(wanted))) return true;
    }
  }
  return false;
}

function withSlash(folder: string): string {
  return folder.replaceAll('\\', '/').replace(/\/?$/, '/');
}

function matchingLine({ text, word }: Match, keepSecrets = false): string {
  const safe = keepSecrets ? text : maskSecrets(text);
  const at = Math.max(0, safe.toLowerCase().indexOf(word));
  const lineStart = safe.lastIndexOf('\n', at) + 1;
  const start = Math.max(lineStart, at - BEFORE_WORD);
  return (start > lineStart ? '…' : '') + brief(safe.slice(start).split('\n', 1)[0], true);
}
