import type { RateLimits } from '../codex/schemas.js';

/** One of an account's usage limits, as it stands. */
export interface Limit {
  /** `5h`, `weekly`, or with the name of a model that has limits of its own. */
  readonly name: string;
  readonly percentLeft: number;
  readonly resetsAt?: number;
}

/** By limit, the lowest threshold that the user has been told of. */
export type Warned = ReadonlyMap<string, number>;

const THRESHOLDS = [0, 5, 25];

export function limitsIn({ limitId, limitName, primary, secondary }: RateLimits): Limit[] {
  const owner = limitId === undefined || limitId === 'codex' ? '' : `${limitName ?? limitId} `;
  return [primary, secondary].flatMap((window) => {
    if (!window) return [];
    const { usedPercent, windowDurationMins, resetsAt } = window;
    const percentLeft = Math.max(0, Math.round(100 - usedPercent));
    return [{ name: owner + periodName(windowDurationMins), percentLeft, resetsAt: resetsAt && resetsAt * 1000 }];
  });
}

/** Warns once at each threshold, and again after the limit has been reset. */
export function limitWarnings(
  limits: readonly Limit[],
  before: Warned,
  now: number,
): { texts: string[]; warned: Warned } {
  const warned = new Map(before);
  const texts: string[] = [];
  for (const { name, percentLeft, resetsAt } of limits) {
    const threshold = THRESHOLDS.find((each) => percentLeft <= each) ?? 100;
    const left =
      percentLeft === 0
        ? `You have used all of your ${name} limit.`
        : `Heads up, you have ${percentLeft}% of your ${name} limit left.`;
    const resets = resetsAt ? ` It resets ${resetTime(resetsAt, now)}.` : '';
    if (threshold < (before.get(name) ?? 100)) texts.push(`${left}${resets}`);
    warned.set(name, threshold);
  }
  return { texts, warned };
}

/** `at 16:26` today, or else `at 16:26 on Jan 9`. */
export function resetTime(at: number, now: number): string {
  const date = new Date(at);
  const day =
    date.toDateString() === new Date(now).toDateString()
      ? ''
      : ` on ${date.toDateString().slice(4, 10).replace(' 0', ' ')}`;
  return `at ${date.toTimeString().slice(0, 5)}${day}`;
}

function periodName(minutes: number | undefined): string {
  const hours = Math.round((minutes ?? 0) / 60);
  if (hours === 0) return 'usage';
  if (hours === 7 * 24) return 'weekly';
  return hours < 48 ? `${hours}h` : `${Math.round(hours / 24)}d`;
}
