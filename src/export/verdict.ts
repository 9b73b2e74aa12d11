import type { TurnOutcome, Usage } from '../protocol/event.js';
import type { Run } from '../run/run.js';
import { BOLD, DIM, GREEN, type Line, PLAIN, RED, type Span, type Style, span, YELLOW } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import { lineWidth } from '../text/width.js';
import { formatTokens } from '../view/format.js';

const VERDICTS: Record<TurnOutcome, readonly [string, Style]> = {
  completed: ['Turn completed', GREEN],
  failed: ['Turn failed', RED],
  interrupted: ['Turn interrupted', RED],
  unfinished: ['Turn unfinished', YELLOW],
};

/** How the last turn ended and what the run used, in one row. The tokens lose their detail to fit `width`. */
export function verdictLine(run: Run, width = Number.POSITIVE_INFINITY): Line {
  const verdict = verdictSpan(run);
  if (!run.usage) return truncateLine([verdict], width);
  const full = [verdict, span(` · ${tokenUse(run.usage)}`, DIM)];
  return lineWidth(full) <= width ? full : truncateLine([verdict, span(` · ${totalTokens(run.usage)}`, DIM)], width);
}

function verdictSpan({ turn, outcome }: Run): Span {
  const [text, style] = outcome ? VERDICTS[outcome] : [turn ? 'Turn in progress' : 'No turn end recorded', PLAIN];
  return span(text, { ...BOLD, ...style });
}

function tokenUse(usage: Usage): string {
  const cached = usage.cachedInput > 0 ? `; ${formatTokens(usage.cachedInput)} of the input cached` : '';
  return `${totalTokens(usage)} (${formatTokens(usage.input)} in, ${formatTokens(usage.output)} out${cached})`;
}

function totalTokens({ input, output }: Usage): string {
  return `${formatTokens(input + output)} tokens`;
}
