import type { Event, Usage } from '../protocol/event.js';

/** The sum of two counts or, with a `sign` of -1, their difference. The context is the first one's. */
export function addUsage(usage: Usage, other: Usage | undefined, sign: 1 | -1 = 1): Usage {
  if (!other) return usage;
  const sum = (key: Exclude<keyof Usage, 'context'>): number => (usage[key] ?? 0) + sign * (other[key] ?? 0);
  const reasoning = (usage.reasoning ?? other.reasoning) === undefined ? undefined : sum('reasoning');
  return { ...usage, input: sum('input'), cachedInput: sum('cachedInput'), output: sum('output'), reasoning };
}

export function totalUsage(usages: readonly (Usage | undefined)[]): Usage | undefined {
  return usages.reduce((total, usage) => (total ? addUsage(total, usage) : usage), undefined);
}

/** Each thread counts its own tokens, over all its resumes. Where runs were appended to one file, this adds them up. */
export async function* sumAppendedRuns(batches: AsyncIterable<Event[]>): AsyncGenerator<Event[]> {
  const latest = new Map<string | undefined, Usage>();
  let threadId: string | undefined;
  let total: Usage | undefined;
  function count(event: Event): Event {
    if (event.type === 'session') threadId = event.info.threadId ?? threadId;
    if (event.type !== 'usage') return event;
    const { usage } = event;
    const before = latest.get(threadId);
    latest.set(threadId, usage);
    // A count that falls has started again.
    const others = total && before && before.input <= usage.input ? addUsage(total, before, -1) : total;
    total = addUsage(usage, others);
    return { ...event, usage: total };
  }
  for await (const events of batches) yield events.map(count);
}
