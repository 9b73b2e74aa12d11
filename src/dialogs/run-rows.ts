import type { ListedRun } from '../run-files/run-catalog.js';
import type { RunSummary } from '../run-files/run-summary.js';
import { CYAN, DIM, GREEN, type Line, RED, type Style, span, YELLOW } from '../text/line.js';
import type { ViewContext } from '../view/context.js';
import { formatElapsed, homePath, shortFolder } from '../view/format.js';

/** Nothing on disk tells a long command from a Codex that was killed, so after this long we claim neither. */
const QUIET_MS = 60_000;
const COLUMN = 13;

const STATES: Record<NonNullable<RunSummary['state']> | 'quiet', readonly [string, Style]> = {
  open: ['Working', CYAN],
  quiet: ['Quiet', YELLOW],
  completed: ['Completed', GREEN],
  failed: ['Failed', RED],
  interrupted: ['Interrupted', YELLOW],
  unfinished: ['Unfinished', YELLOW],
  unreadable: ['Unreadable', RED],
};

/** A run's state, folder and prompt; under them, how long its last turn has taken and what it is doing. */
export function runRows(
  { file, summary }: ListedRun,
  now: number,
  view: Pick<ViewContext, 'width' | 'home'>,
): [Line, Line] {
  if (!summary) return [[span('…', DIM)], []];
  const idleMs = now - file.modifiedAt;
  const state = summary.state === 'open' && idleMs >= QUIET_MS ? 'quiet' : summary.state;
  const [label, style] = state ? STATES[state] : ['Recorded', DIM];
  const until = state === 'open' ? now : file.modifiedAt;
  const elapsedMs = summary.durationMs ?? (summary.startedAt === undefined ? undefined : until - summary.startedAt);
  const folder = shortFolder(homePath(summary.cwd ?? '', view.home), Math.floor(view.width / 3));
  const prompt = `${summary.subagent ? '(sub-agent) ' : ''}${state === 'unreadable' ? file.path : (summary.prompt ?? '')}`;
  const age = state === 'open' ? undefined : `${state === 'quiet' ? 'last heard ' : ''}${formatAge(idleMs)}`;
  return [
    [span(label.padEnd(COLUMN), style), span(folder && `${folder}  `, CYAN), span(prompt)],
    [
      span((elapsedMs === undefined ? '' : `${formatElapsed(elapsedMs)} `).padEnd(COLUMN), DIM),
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
