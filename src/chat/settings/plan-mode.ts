import { selectDialog } from '../../dialogs/select.js';
import { isEmpty } from '../../input/composer/state.js';
import { maybeText, reader } from '../../protocol/fields.js';
import type { Cell } from '../../run/cells.js';
import { untilUndisturbed } from '../attention.js';
import type { Chat } from '../chat.js';
import { newThread } from '../threads/new-thread.js';
import { promptOf, submit } from '../turns/turns.js';
import { changeModel, modelName } from './models.js';

const PLAN_EFFORT = 'medium';
const HANDOVER =
  'The plan below was agreed in an earlier conversation that you cannot see. It states what the user wants. ' +
  'Read the files that it touches, implement it, and check the result.';
const NEXT_STEPS = [
  { label: 'Yes, implement this plan', description: 'Switch to Default and start coding.', value: 'here' },
  { label: 'Yes, clear context and implement', description: 'Fresh thread with this plan.', value: 'fresh' },
  { label: 'No, stay in Plan mode', description: 'Continue planning with the model.', value: undefined },
];

const readConfig = reader({ plan_mode_reasoning_effort: maybeText, model_reasoning_effort: maybeText });

export function cyclePlanMode(chat: Chat): Promise<void> {
  return setPlanMode(chat, !chat.state.settings.planMode);
}

/** Plan mode has a reasoning effort of its own, and leaving it brings the other back. */
export async function setPlanMode(chat: Chat, planMode: boolean): Promise<void> {
  const { settings, beforePlan } = chat.state;
  if (settings.planMode === planMode) return;
  const config = readConfig(chat.setup.config);
  const ordinary = beforePlan ? beforePlan.effort : config.model_reasoning_effort;
  const effort = planMode ? (config.plan_mode_reasoning_effort ?? PLAN_EFFORT) : ordinary;
  if (planMode) chat.set({ beforePlan: settings });
  await changeModel(chat, { planMode, effort });
  if (effort === settings.effort) return;
  const mode = planMode ? 'Plan' : 'Default';
  chat.app.notify('info', `Model changed to ${modelName({ ...settings, effort })} for ${mode} mode.`);
}

/** Asks what to do with the plan that the turn just proposed, if it did. */
export async function offerToImplement(chat: Chat): Promise<void> {
  const { app } = chat;
  if (!chat.state.settings.planMode) return;
  const plan = app.state.history.findLast((cell) => cell.kind === 'plan' || startsTurn(cell));
  if (plan?.kind !== 'plan') return;
  if (!isEmpty(chat.state.composer) || app.state.pager || app.state.dialogs.length > 0) await untilUndisturbed(app);
  if (chat.isBusy || !chat.state.settings.planMode) return;
  const step = await app.ask(selectDialog({ title: 'Implement this plan?', choices: NEXT_STEPS }));
  if (step === undefined) return;
  await setPlanMode(chat, false);
  if (step === 'fresh') await newThread(chat);
  submit(chat, promptOf(step === 'fresh' ? `${HANDOVER}\n\n${plan.text}` : 'Implement the plan.'));
}

function startsTurn(cell: Cell): boolean {
  return cell.kind === 'command' ? cell.byUser === true : ['user', 'review', 'compaction'].includes(cell.kind);
}
