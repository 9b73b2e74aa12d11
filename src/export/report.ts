import type { Event, TurnOutcome, Usage } from '../protocol/event.js';
import type { FileChange } from '../protocol/items.js';
import type { Cell } from '../run/cells.js';
import type { Run } from '../run/run.js';
import type { AgentWork } from '../run-files/agents.js';
import { type Call, createTally, isAfter, type Tally, tallyCell, tallyFailedTurn } from './tally.js';
import { createTimeline, followCell, followEvent, type Silence } from './timeline.js';
import { reportedAgent, verdictOf } from './verdict.js';

/** All that a summary says. It is also the documented shape of `--summary --format json`. */
export interface Report {
  readonly threadId?: string;
  readonly name?: string;
  readonly prompt?: string;
  readonly prompts: number;
  readonly model?: string;
  readonly effort?: string;
  readonly cwd?: string;
  readonly branch?: string;
  readonly startedAt?: number;
  readonly durationMs?: number;
  /** Of the last turn. */
  readonly outcome?: TurnOutcome | 'running';
  readonly error?: string;
  readonly turns?: Readonly<Record<TurnOutcome, number>>;
  /** With the sub-agents'. */
  readonly usage?: Usage;
  /** Parts of the record that were damaged, missing or passed over. */
  readonly gaps: number;
  readonly commands: number;
  readonly commandsWithoutExitCode: number;
  readonly failureCount: number;
  readonly failures: readonly ReportedFailure[];
  readonly stalePassCount: number;
  readonly stalePasses: readonly (Named & { readonly editedAfter: Certainty })[];
  readonly files: readonly ReportedFile[];
  readonly unlistedChanges: number;
  readonly possibleWriteCount: number;
  readonly possibleWrites: readonly (Named & { readonly times: number })[];
  readonly slowest: readonly (Named & { readonly durationMs: number })[];
  readonly silences: readonly Silence[];
  readonly agents: readonly ReportedAgent[];
  /** The last turn's answer if it completed, and otherwise the last thing that it said. */
  readonly answer?: string;
  readonly lastMessage?: string;
}

export type Certainty = 'yes' | 'maybe';

export type Named = Pick<Call, 'label' | 'agent'>;

export interface ReportedFailure extends Named {
  readonly exitCode?: number;
  readonly times: number;
  readonly passedLater: boolean;
  /** Whether files changed after that later pass. */
  readonly editedAfter?: Certainty;
}

export interface ReportedFile {
  readonly path: string;
  readonly kind: FileChange['kind'];
  readonly movedFrom?: string;
  readonly added?: number;
  readonly removed?: number;
  readonly byMainThread: boolean;
  readonly agents: readonly string[];
}

export interface ReportedAgent extends Omit<AgentWork, 'cells'> {
  readonly missing: boolean;
}

/** Takes a run in pieces, and keeps only what its report needs. */
export interface Reporter {
  cells(cells: Iterable<Cell>): void;
  /** They tell of the turns before the last, which cells do not. */
  events(events: readonly Event[]): void;
  /** One agent may come in several parts. */
  agent(work: AgentWork): void;
  /** `prompt` stands in where the cells have none. */
  report(run: Run, prompt?: string): Report;
}

const STALE_PASSES_LISTED = 20;

export function createReporter(): Reporter {
  const tally = createTally();
  const timeline = createTimeline();
  const agents = new Map<string, ReportedAgent>();
  /** The last turn's error is given with the verdict. It is listed once another turn has begun. */
  let failedTurn: { readonly error?: string } | undefined;
  return {
    cells(cells) {
      for (const cell of cells) {
        tallyCell(tally, cell);
        followCell(timeline, cell);
      }
    },
    events(events) {
      for (const event of events) {
        if (event.type === 'turnStarted') {
          if (failedTurn) tallyFailedTurn(tally, failedTurn.error);
          failedTurn = undefined;
        }
        if (followEvent(timeline, event) && event.type === 'turnEnded' && event.outcome === 'failed')
          failedTurn = event;
      }
    },
    agent(work) {
      const { threadId, name, cells, outcome } = work;
      for (const cell of cells ?? []) tallyCell(tally, cell, name);
      if (outcome === 'failed' && agents.get(threadId)?.outcome !== 'failed' && !tally.agentsInError.has(name)) {
        tallyFailedTurn(tally, cells?.findLast((cell) => cell.kind === 'notice')?.text, name);
      }
      agents.set(threadId, reportedAgent(work));
    },
    report(run, prompt) {
      const { threadId, name, model, effort, cwd, branch } = run.session;
      const { turns, prompts } = timeline;
      const answer = timeline.isSilentTurn ? undefined : timeline.answer;
      const { outcome, usage } = verdictOf(run, [...agents.values()]);
      const hasTurns = Object.values(turns).some((count) => count > 0);
      const isAnswered = (outcome ?? 'completed') === 'completed' && !answer?.commentary;
      return {
        ...{ threadId, name, prompt: timeline.prompt ?? prompt, prompts, model, effort, cwd, branch },
        startedAt: timeline.startedAt,
        durationMs: (hasTurns && !run.turn ? timeline.turnsMs : undefined) ?? timeline.activeMs,
        outcome,
        error: outcome === 'failed' ? timeline.lastError : undefined,
        turns: hasTurns ? turns : undefined,
        usage,
        ...reportCalls(tally),
        silences: timeline.silences.toSorted((a, b) => a.startedAt - b.startedAt),
        agents: [...agents.values()],
        [isAnswered ? 'answer' : 'lastMessage']: answer?.text,
      };
    },
  };
}

function reportCalls(tally: Tally): Omit<Report, 'prompts' | 'silences' | 'agents'> {
  const failures = [...tally.failures.values()];
  const failedLabels = new Set(failures.map(({ label }) => label));
  // A command that also failed has this said beside its failure.
  const checks = [...tally.passes.values()].filter(({ isCheck, label }) => isCheck && !failedLabels.has(label));
  const stalePasses = checks.flatMap((pass) => {
    const editedAfter = wasEditedAfter(tally, pass);
    return editedAfter ? { label: pass.label, agent: pass.agent, editedAfter } : [];
  });
  const writes = [...tally.writers.values(), ...tally.programs.values()];
  return {
    gaps: tally.gaps,
    commands: tally.commands,
    commandsWithoutExitCode: tally.commandsWithoutExitCode,
    failureCount: tally.failedCalls,
    failures: failures.map((failure) => {
      const { label, agent, exitCode, times } = failure;
      const pass = tally.passes.get(label);
      const passedLater =
        pass !== undefined && (pass.agent === agent ? pass.serial > failure.serial : isAfter(failure, pass) === false);
      return {
        label,
        agent,
        exitCode,
        times,
        passedLater,
        editedAfter: passedLater ? wasEditedAfter(tally, pass) : undefined,
      };
    }),
    stalePassCount: stalePasses.length,
    stalePasses: stalePasses.slice(-STALE_PASSES_LISTED),
    files: Array.from(tally.files, ([path, { kind, movedFrom, counts, agents }]) => ({
      ...{ path, kind, movedFrom, ...counts },
      byMainThread: agents.includes(undefined),
      agents: agents.flatMap((agent) => agent ?? []),
    })),
    unlistedChanges: tally.unlistedChanges,
    possibleWriteCount: tally.possibleWrites,
    possibleWrites: writes.map(({ label, agent, times }) => ({ label, agent, times })),
    slowest: tally.slowest.map(({ label, agent, durationMs }) => ({ label, agent, durationMs })),
  };
}

function wasEditedAfter({ lastPatches, lastWriters }: Tally, pass: Call): Certainty | undefined {
  const patches = [...lastPatches.values()];
  if (patches.some((patch) => isAfter(patch, pass))) return 'yes';
  return [...patches, ...lastWriters.values()].some((edit) => isAfter(edit, pass) !== false) ? 'maybe' : undefined;
}
