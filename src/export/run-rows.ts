import { type ListedRun, type RunState, stateOf } from '../run-files/listed-run.js';
import { BOLD, CYAN, DIM, GREEN, type Line, RED, type Style, span, YELLOW } from '../text/line.js';
import type { ViewContext } from '../view/context.js';
import { formatElapsed, homePath, shortFolder } from '../view/format.js';

export const STATE_COLUMNS = 13;

export const STATES: Record<RunState, readonly [string, Style]> = {
  working: ['Working', CYAN],
  quiet: ['Quiet', YELLOW],
  killed: ['Killed', RED],
  completed: ['Completed', GREEN],
  failed: ['Failed', RED],
  interrupted: ['Interrupted', YELLOW],
  unfinished: ['Unfinished', YELLOW],
  recorded: ['Recorded', DIM],
  unreadable: ['Unreadable', RED],
};

/** A run's state, folder, name and prompt; under them, how long its last turn has taken and what it is doing. */
export function runRows(run: ListedRun, now: number, view: Pick<ViewContext, 'width' | 'home'>): [Line, Line] {
  const { file, summary, name } = run;
  if (!summary) return [[span('…', DIM)], []];
  const state = stateOf(run, now);
  const [label, style] = STATES[state];
  const until = state === 'working' ? now : file.modifiedAt;
  const elapsedMs = summary.durationMs ?? (summary.startedAt === undefined ? undefined : until - summary.startedAt);
  const folder = shortFolder(homePath(summary.cwd ?? '', view.home), Math.floor(view.width / 3));
  const title = summary.subagent ? `(${['sub-agent', summary.agentName].filter(Boolean).join(' ')})` : name;
  const idleMs = now - file.modifiedAt;
  const isFresh = state === 'working' && idleMs < 60_000;
  const age = isFresh ? undefined : `${summary.state === 'open' ? 'last heard ' : ''}${formatAge(idleMs)}`;
  return [
    [
      span(label.padEnd(STATE_COLUMNS), style),
      span(folder && `${folder}  `, CYAN),
      span(title ? `${title}  ` : '', BOLD),
      span(state === 'unreadable' ? file.path : (summary.prompt ?? '')),
    ],
    [
      span((elapsedMs === undefined ? '' : `${formatElapsed(elapsedMs)} `).padEnd(STATE_COLUMNS), DIM),
      span([age, summary.activity].filter(Boolean).join(' · '), DIM),
    ],
  ];
}

export function formatAge(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes}m ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)}h ago` : `${Math.floor(minutes / (24 * 60))}d ago`;
}
