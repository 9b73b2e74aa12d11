import type { FileChange } from '../protocol/items.js';
import type { Cell } from '../run/cells.js';
import { type ChangeCounts, countChanges } from '../run/diff.js';
import { durationOf } from '../run/duration.js';
import { hasFailed } from '../run/failure.js';

export interface Failure {
  readonly label: string;
  readonly exitCode?: number;
  readonly times: number;
  readonly passedLater: boolean;
}

export interface ChangedFile {
  readonly kind: FileChange['kind'];
  readonly movedFrom?: string;
  /** Absent if any of its diffs is unknown. */
  readonly counts?: ChangeCounts;
}

/** What a summary needs of a run's cells, in bounded memory however many there are. */
export interface Tally {
  commands: number;
  failedCalls: number;
  lastError?: string;
  /** The latest to fail come last. */
  readonly failures: Map<string, Failure>;
  /** By present path. */
  readonly files: Map<string, ChangedFile>;
  /** Changes to files for which `files` had no room. */
  unlistedChanges: number;
  readonly slowest: { readonly label: string; readonly ms: number }[];
  add(cell: Cell): void;
}

const FAILURES_KEPT = 50;
const FILES_KEPT = 1000;
const SLOWEST_KEPT = 5;
const LONGEST_LABEL = 500;

export function createTally(): Tally {
  const tally: Tally = {
    commands: 0,
    failedCalls: 0,
    failures: new Map(),
    files: new Map(),
    unlistedChanges: 0,
    slowest: [],
    add(cell) {
      if (cell.kind === 'explore') for (const call of cell.calls) addCall(tally, call);
      else if (cell.kind === 'notice' && cell.level === 'error') tally.lastError = cell.text;
      else if ('status' in cell || cell.kind === 'hook') addCall(tally, cell);
    },
  };
  return tally;
}

function addCall(tally: Tally, cell: Cell): void {
  const label = labelOf(cell).trim().slice(0, LONGEST_LABEL);
  if (cell.kind === 'command' && cell.status !== 'declined') tally.commands++;
  if (cell.kind === 'patch' && cell.status === 'completed') for (const change of cell.changes) addChange(tally, change);
  noteOutcome(tally, cell, label);
  const ms = durationOf(cell);
  if (ms === undefined) return;
  tally.slowest.push({ label, ms });
  tally.slowest.sort((a, b) => b.ms - a.ms).splice(SLOWEST_KEPT);
}

function noteOutcome(tally: Tally, cell: Cell, label: string): void {
  const { failures } = tally;
  const earlier = failures.get(label);
  if (hasFailed(cell)) {
    const exitCode = cell.kind === 'command' ? cell.exitCode : undefined;
    tally.failedCalls++;
    failures.delete(label);
    failures.set(label, { label, exitCode, times: (earlier?.times ?? 0) + 1, passedLater: false });
    const [oldest] = failures.keys();
    if (oldest !== undefined && failures.size > FAILURES_KEPT) failures.delete(oldest);
  } else if (earlier && cell.kind === 'command' && cell.exitCode === 0 && label.length < LONGEST_LABEL) {
    failures.set(label, { ...earlier, passedLater: true });
  }
}

function addChange(tally: Tally, change: FileChange): void {
  const { files } = tally;
  const earlier = files.get(change.path);
  if (!earlier && files.size >= FILES_KEPT) {
    tally.unlistedChanges++;
    return;
  }
  const now = countChanges([change]);
  const before = earlier ? earlier.counts : { added: 0, removed: 0 };
  if (change.movedTo) files.delete(change.path);
  files.set(change.movedTo ?? change.path, {
    kind: change.kind === 'update' && earlier ? earlier.kind : change.kind,
    movedFrom: earlier?.movedFrom ?? (change.movedTo && change.path),
    counts: now && before && { added: before.added + now.added, removed: before.removed + now.removed },
  });
}

function labelOf(cell: Cell): string {
  switch (cell.kind) {
    case 'command':
      return cell.command;
    case 'mcp':
      return `${cell.server}.${cell.tool}(${cell.arguments})`;
    case 'patch':
      return `patch ${cell.changes.map(({ path }) => path.split(/[\\/]/).at(-1)).join(', ')}`;
    case 'webSearch':
      return `web search ${cell.detail}`;
    case 'hook':
      return `${cell.event} hook`;
    case 'agent':
      return `sub-agent ${cell.tool}`;
    default:
      return cell.kind;
  }
}
