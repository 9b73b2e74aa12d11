import type { TurnOutcome, Usage } from '../protocol/event.js';
import type { Run } from '../run/run.js';
import type { AgentWork } from '../run-files/agents.js';
import { totalUsage } from '../run-files/usage.js';
import { BOLD, DIM, GREEN, type Line, PLAIN, RED, type Style, span, YELLOW } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import { lineWidth } from '../text/width.js';
import { formatTokens, plural } from '../view/format.js';
import type { Report, ReportedAgent } from './report.js';

const VERDICTS: Record<TurnOutcome | 'running', readonly [string, Style]> = {
  completed: ['Turn completed', GREEN],
  failed: ['Turn failed', RED],
  interrupted: ['Turn interrupted', RED],
  unfinished: ['Turn unfinished', YELLOW],
  running: ['Turn in progress', PLAIN],
};

/** What the last line of a run says. `usage` includes the agents'. */
export type Verdict = Pick<Report, 'outcome' | 'usage' | 'agents'>;

export function verdictOf(run: Run, agents: readonly ReportedAgent[]): Verdict {
  const usage = totalUsage([run.usage, ...agents.map((agent) => agent.usage)]);
  return { outcome: run.turn ? 'running' : run.outcome, usage: usage && { ...usage, context: undefined }, agents };
}

export function reportedAgent({ threadId, name, cells, outcome, usage }: AgentWork): ReportedAgent {
  return { threadId, name, missing: !cells, outcome, usage: usage && { ...usage, context: undefined } };
}

/** How the last turn ended and what the run and its agents used, in one row. */
export function verdictLine(run: Run, width?: number, agents: readonly AgentWork[] = []): Line {
  return drawVerdict(verdictOf(run, agents.map(reportedAgent)), width);
}

/** The tokens lose their detail to fit `width`. */
export function drawVerdict({ outcome, usage, agents }: Verdict, width = Number.POSITIVE_INFINITY): Line {
  const [text, style] = outcome ? VERDICTS[outcome] : ['No turn end recorded', PLAIN];
  const verdict = span(text, { ...BOLD, ...style });
  if (!usage) return truncateLine([verdict], width);
  const missing = agents.filter((agent) => agent.missing).length;
  const counted = agents.length > missing ? ` · with ${plural(agents.length - missing, 'sub-agent')}` : '';
  const whose = counted + (missing > 0 ? ` · ${plural(missing, 'sub-agent')} not counted` : '');
  const full = [verdict, span(` · ${tokenUse(usage)}${whose}`, DIM)];
  return lineWidth(full) <= width
    ? full
    : truncateLine([verdict, span(` · ${totalTokens(usage)}${whose}`, DIM)], width);
}

function tokenUse(usage: Usage): string {
  const cached = usage.cachedInput > 0 ? `; ${formatTokens(usage.cachedInput)} of the input cached` : '';
  return `${totalTokens(usage)} (${formatTokens(usage.input)} in, ${formatTokens(usage.output)} out${cached})`;
}

function totalTokens({ input, output }: Usage): string {
  return `${formatTokens(input + output)} tokens`;
}
