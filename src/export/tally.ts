import type { FileChange } from '../protocol/items.js';
import type { Cell, CellOf, CommandCell } from '../run/cells.js';
import { type ChangeCounts, countChanges } from '../run/diff.js';
import { durationOf } from '../run/duration.js';
import { hasFailed } from '../run/failure.js';
import { isGapNotice } from '../run-files/decode-lines.js';
import { effectsOf } from './command-effects.js';

/** A call, and where it stands among the others. */
export interface Call {
  readonly label: string;
  /** The sub-agent that made it. */
  readonly agent?: string;
  readonly serial: number;
  readonly endedAt?: number;
  readonly durationMs?: number;
}

export interface ChangedFile {
  readonly kind: FileChange['kind'];
  readonly movedFrom?: string;
  /** Absent if any of its diffs is unknown. */
  readonly counts?: ChangeCounts;
  /** Who changed it. `undefined` is the main thread. */
  readonly agents: readonly (string | undefined)[];
}

/** What a summary needs of the calls of a run and its agents, in bounded memory however many there are. */
export interface Tally {
  calls: number;
  commands: number;
  commandsWithoutExitCode: number;
  failedCalls: number;
  gaps: number;
  /** Sub-agents whose error was counted where their parent heard of it. */
  readonly agentsInError: Set<string>;
  /** In each of these maps the latest come last. */
  readonly failures: Map<string, Call & { readonly exitCode?: number; readonly times: number }>;
  /** Each command's last exit with 0. `isCheck` says that it ran a program, which could be a test. */
  readonly passes: Map<string, Call & { readonly isCheck: boolean }>;
  /** Commands that ask for files to be written, and those that run a program which could write some. */
  readonly writers: Map<string, Call & { readonly times: number }>;
  readonly programs: Map<string, Call & { readonly times: number }>;
  possibleWrites: number;
  /** By agent. */
  readonly lastPatches: Map<string | undefined, Call>;
  readonly lastWriters: Map<string | undefined, Call>;
  /** By present path. */
  readonly files: Map<string, ChangedFile>;
  /** Changes to files for which `files` had no room. */
  unlistedChanges: number;
  readonly slowest: (Call & { readonly durationMs: number })[];
}

const KEPT = { failures: 50, passes: 1000, writers: 50, programs: 10, files: 1000, slowest: 5 };
const LONGEST_LABEL = 4000;

export function createTally(): Tally {
  return {
    calls: 0,
    commands: 0,
    commandsWithoutExitCode: 0,
    failedCalls: 0,
    gaps: 0,
    agentsInError: new Set(),
    failures: new Map(),
    passes: new Map(),
    writers: new Map(),
    programs: new Map(),
    possibleWrites: 0,
    lastPatches: new Map(),
    lastWriters: new Map(),
    files: new Map(),
    unlistedChanges: 0,
    slowest: [],
  };
}

export function tallyCell(tally: Tally, cell: Cell, agent?: string): void {
  if (cell.kind === 'explore') for (const call of cell.calls) tallyCell(tally, call, agent);
  if (cell.kind === 'notice' && isGapNotice(cell.text)) tally.gaps++;
  if (!('status' in cell || cell.kind === 'hook') || cell.kind === 'sleep') return;
  const label = labelOf(cell).trim().slice(0, LONGEST_LABEL);
  const durationMs = durationOf(cell);
  const call = { label, agent, serial: tally.calls++, endedAt: cell.endedAt, durationMs };
  if (hasFailed(cell)) addFailure(tally, call, cell.kind === 'command' ? cell.exitCode : undefined);
  if (cell.kind === 'command' && cell.status !== 'declined') addCommand(tally, cell, call);
  if (cell.kind === 'script') addScript(tally, cell, call);
  if (cell.kind === 'agent' && cell.tool === 'report' && cell.status === 'failed') {
    tally.agentsInError.add(`${agent === undefined ? '' : `${agent}/`}${cell.agents[0]?.name?.replace(/^.*\//, '')}`);
  }
  if (cell.kind === 'patch' && cell.status === 'completed') {
    tally.lastPatches.set(agent, call);
    for (const change of cell.changes) addChange(tally, change, agent);
  }
  if (durationMs === undefined) return;
  tally.slowest.push({ ...call, durationMs });
  tally.slowest.sort((a, b) => b.durationMs - a.durationMs).splice(KEPT.slowest);
}

/** A turn that failed is a failure too, though no call. */
export function tallyFailedTurn(tally: Tally, error: string | undefined, agent?: string): void {
  const label = error ? `turn: ${error.slice(0, LONGEST_LABEL)}` : 'turn';
  addFailure(tally, { label, agent, serial: tally.calls++ }, undefined);
}

/** Whether one call ended after another began. Unknown between two agents if the source has no times. */
export function isAfter(call: Call, other: Call): boolean | undefined {
  const startedAt = other.endedAt === undefined ? undefined : other.endedAt - (other.durationMs ?? 0);
  const ms = call.endedAt === undefined || startedAt === undefined ? undefined : call.endedAt - startedAt;
  if (call.agent !== other.agent) return ms === undefined ? undefined : ms > 0;
  // Some releases round a duration, which can move a start before the end of the call that preceded it.
  return call.serial > other.serial || (call.serial < other.serial && (ms ?? 0) > 1000);
}

function addFailure(tally: Tally, call: Call, exitCode: number | undefined): void {
  const key = `${call.agent}\n${call.label}`;
  const times = (tally.failures.get(key)?.times ?? 0) + 1;
  tally.failedCalls++;
  putLast(tally.failures, key, { ...call, exitCode, times }, KEPT.failures);
}

function addCommand(tally: Tally, cell: CommandCell, call: Call): void {
  const { label } = call;
  const hasResult = cell.exitCode !== undefined || hasFailed(cell);
  // A late result belongs to a command that was counted, as one without an exit code.
  const isLate = cell.resultOf !== undefined;
  if (!isLate) tally.commands++;
  if (!isLate && !hasResult) tally.commandsWithoutExitCode++;
  if (isLate && hasResult && tally.commandsWithoutExitCode > 0) tally.commandsWithoutExitCode--;
  const { writes, runsProgram } =
    cell.actions.length > 0 ? { writes: false, runsProgram: false } : effectsOf(cell.command);
  const earlier = tally.passes.get(label);
  const isLatest = !earlier || isAfter(call, earlier) !== false;
  // A label that was cut may be another command's too.
  if (cell.exitCode === 0 && isLatest && label.length < LONGEST_LABEL) {
    putLast(tally.passes, label, { ...call, isCheck: runsProgram }, KEPT.passes);
  }
  if ((writes || runsProgram) && !isLate) addPossibleWrite(tally, call, writes);
}

/** A script that could not be read may hide commands, which nothing else records. */
function addScript(tally: Tally, { status, tools }: CellOf<'script'>, call: Call): void {
  if (status === 'failed' || !tools.some((tool) => /exec|shell|patch|stdin/.test(tool))) return;
  tally.commands++;
  tally.commandsWithoutExitCode++;
  addPossibleWrite(tally, call, tools.includes('apply_patch'));
}

function addPossibleWrite(tally: Tally, call: Call, writes: boolean): void {
  const { label, agent } = call;
  const list = writes ? 'writers' : 'programs';
  const key = `${agent}\n${label}`;
  tally.possibleWrites++;
  putLast(tally[list], key, { ...call, times: (tally[list].get(key)?.times ?? 0) + 1 }, KEPT[list]);
  if (writes) tally.lastWriters.set(agent, call);
}

function putLast<Value>(map: Map<string, Value>, key: string, value: Value, limit: number): void {
  map.delete(key);
  map.set(key, value);
  if (map.size > limit) map.delete(map.keys().next().value ?? '');
}

function addChange(tally: Tally, change: FileChange, agent: string | undefined): void {
  const { files } = tally;
  const earlier = files.get(change.path);
  if (!earlier && files.size >= KEPT.files) {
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
    agents: [...new Set(earlier?.agents).add(agent)],
  });
}

export function labelOf(cell: Cell): string {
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
      return cell.tool === 'report'
        ? `sub-agent ${cell.agents[0]?.name}: ${cell.agents[0]?.message}`
        : `sub-agent ${cell.tool}`;
    case 'script':
      return `script: ${cell.error ?? cell.source}`;
    default:
      return cell.kind;
  }
}
