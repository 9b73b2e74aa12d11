import type { Event } from './event.js';
import { maybeText, reader, text } from './fields.js';

const readGoal = reader({ objective: maybeText, status: text });

const STATES = new Map([
  ['active', 'Goal set'],
  ['complete', 'Goal achieved'],
  ['paused', 'Goal paused'],
  ['blocked', 'Goal blocked'],
  ['usageLimited', 'Goal stopped by the usage limit'],
  ['budgetLimited', 'Goal stopped by its token budget'],
]);

/** What the model did to the thread's goal by calling `tool`, if anything. */
export function goalToolNotice(tool: string, args: unknown): Event | undefined {
  const action = /^(?:goals__)?(create|update)_goal$/.exec(tool)?.[1];
  if (action === undefined) return undefined;
  return goalNotice(action === 'create' ? { ...readGoal(args), status: 'active' } : args);
}

export function goalNotice(goal: unknown): Event | undefined {
  const { objective, status } = readGoal(goal);
  const state = STATES.get(status);
  if (state === undefined) return undefined;
  return { type: 'notice', level: 'info', text: status === 'active' && objective ? `${state}: ${objective}` : state };
}

/** While a goal is active, Codex starts each next turn with a prompt of its own, in the user's name. */
export function goalTurnNotice(prompt: string | undefined): Event | undefined {
  const continues = /^<(?:codex_internal_context source="goal"|goal_context)>\s*Continue /.test(prompt ?? '');
  return continues ? { type: 'notice', level: 'info', text: 'Continuing toward the goal' } : undefined;
}
