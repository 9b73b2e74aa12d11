import { stringIn } from '../../codex/config.js';
import { selectDialog } from '../../dialogs/select.js';
import { modelName } from '../../thread/settings.js';
import { isBusy, latestTurnCells, promptOf } from '../../thread/thread.js';
import type { CommandContext } from './context.js';
import { changeModel } from './model.js';
import { emptyThreadLike } from './thread.js';

const PLAN_EFFORT = 'medium';
const HANDOVER =
  'The plan below was agreed in an earlier conversation that you cannot see. It states what the user wants. ' +
  'Read the files that it touches, implement it, and check the result.';
const NEXT_STEPS = [
  { label: 'Yes, implement this plan', description: 'Switch to Default and start coding.', value: 'here' },
  { label: 'Yes, clear context and implement', description: 'Fresh thread with this plan.', value: 'fresh' },
  { label: 'No, stay in Plan mode', description: 'Continue planning with the model.', value: undefined },
];

export async function enterPlanMode(context: CommandContext, prompt: string): Promise<void> {
  await setPlanMode(context, true);
  if (prompt) context.thread.dispatch({ type: 'submit', message: promptOf(prompt) });
}

/** Plan mode has a reasoning effort of its own, and leaving it brings the other back. */
export async function setPlanMode({ thread, workspace }: CommandContext, planMode: boolean): Promise<void> {
  const { settings } = thread.state;
  if (settings.planMode === planMode) return;
  const { config } = workspace.setup;
  const ordinary = settings.beforePlan ? settings.beforePlan.effort : stringIn(config, 'model_reasoning_effort');
  const effort = planMode ? (stringIn(config, 'plan_mode_reasoning_effort') ?? PLAN_EFFORT) : ordinary;
  await changeModel(thread, { planMode, effort, beforePlan: planMode ? { effort: settings.effort } : undefined });
  if (effort === settings.effort) return;
  thread.notify(
    'info',
    `Model changed to ${modelName({ ...settings, effort })} for ${planMode ? 'Plan' : 'Default'} mode.`,
  );
}

/** Asks what to do with the plan that the turn just proposed, if it did. Another turn takes the question away. */
export async function offerToImplement(context: CommandContext): Promise<void> {
  const { thread, workspace, overlays, focus } = context;
  const plan = thread.state.settings.planMode
    ? latestTurnCells(thread.state).findLast((cell) => cell.kind === 'plan')
    : undefined;
  if (!plan) return;
  const moot = new AbortController();
  const isMoot = (): boolean => isBusy(thread.state) || focus.main.id !== thread.id;
  void workspace.until(isMoot, moot.signal).then(() => moot.abort());
  const step = await overlays.askUnprompted(
    selectDialog({ title: 'Implement this plan?', choices: NEXT_STEPS }),
    moot.signal,
  );
  moot.abort();
  if (step === undefined) return;
  await setPlanMode(context, false);
  if (step === 'here') return thread.dispatch({ type: 'submit', message: promptOf('Implement the plan.') });
  const fresh = await emptyThreadLike(context);
  focus.replaceMain(fresh);
  fresh.dispatch({ type: 'submit', message: promptOf(`${HANDOVER}\n\n${plan.text}`) });
}
