import { BOLD, CYAN, DIM, type Line, span, YELLOW } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import { lineWidth } from '../text/width.js';
import { formatElapsed, plural } from './format.js';
import { firstLine } from './rows.js';

/** A sub-agent that is at work. */
export interface AgentRow {
  readonly name: string;
  /** What it is doing now: `Running npm test`. */
  readonly activity: string;
  readonly elapsedMs?: number;
  readonly needsAnswer: boolean;
}

export interface AgentRowOptions {
  readonly width: number;
  readonly maxRows: number;
  /** Follows the count, on a heading for when no status row is above. */
  readonly heading?: string;
}

const LONGEST_ACTIVITY = 1000;

/** One row an agent. Those that find no room fold into a count. */
export function agentRowLines(agents: readonly AgentRow[], { width, maxRows, heading }: AgentRowOptions): Line[] {
  if (agents.length === 0) return [];
  const count = `${plural(agents.length, 'agent')} working`;
  const top: Line[] = heading === undefined ? [] : [[span('• ', DIM), span(count, BOLD), span(heading, DIM)]];
  const room = maxRows - top.length;
  const listed = agents.length <= room ? agents : agents.slice(0, Math.max(0, room - 1));
  const rows = listed.map((agent) => agentRow(agent, width));
  const folded = listed.length === 0 ? count : `… and ${agents.length - listed.length} more`;
  const isCounted = listed.length === agents.length || (listed.length === 0 && top.length > 0);
  return [...top, ...rows, ...(isCounted ? [] : [[span(`  ↳ ${folded}`, DIM)]])].map((row) => truncateLine(row, width));
}

/** The activity is cut before the time is. */
function agentRow({ name, activity, elapsedMs, needsAnswer }: AgentRow, width: number): Line {
  const time = elapsedMs === undefined ? [] : [span(` (${formatElapsed(elapsedMs)})`, DIM)];
  const doing = span(firstLine(activity.slice(0, LONGEST_ACTIVITY)), needsAnswer ? YELLOW : undefined);
  const row = [span('  ↳ ', DIM), span(name, { ...CYAN, ...BOLD }), span(' · ', DIM), doing];
  return [...truncateLine(row, Math.max(1, width - lineWidth(time))), ...time];
}
