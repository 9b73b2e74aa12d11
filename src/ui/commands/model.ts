import { saveConfig } from '../../codex/config.js';
import type { Model } from '../../codex/replies.js';
import { chain } from '../../dialogs/chain.js';
import type { Dialog } from '../../dialogs/dialog.js';
import { selectDialog } from '../../dialogs/select.js';
import { collaborationMode, modelName, type ThreadSettings, tierName } from '../../thread/settings.js';
import type { ThreadHandle } from '../../workspace/thread-handle.js';
import type { CommandContext } from './context.js';
import { markCurrent } from './current.js';
import { changeRunningTurn } from './running-turn.js';

interface Picked {
  readonly model: string;
  readonly effort: string;
  /** It becomes the default for later sessions. */
  readonly isSaved: boolean;
}

/** Changes the thread's model and, as Codex does, makes it the default unless it was chosen for this session only. */
export async function chooseModel({ thread, workspace, overlays }: CommandContext): Promise<void> {
  const models = await workspace.client.list('model/list', { includeHidden: false });
  const picked = await overlays.ask(modelDialog(models, thread.state.settings));
  if (!picked) return;
  const { model, effort } = picked;
  await changeModel(thread, { model, effort });
  const isApplied = await changeRunningTurn(thread, { model, effort });
  const { settings, run } = thread.state;
  // A profile would hide the new default, and Plan mode's effort is not the default one.
  const isSaved = picked.isSaved && !workspace.flags.profile;
  const from = run.turn ? ` from the next ${isApplied ? 'step of this turn' : 'turn'}` : '';
  const text = `Model changed to ${modelName({ ...settings, model, effort })}${from}`;
  thread.notify('info', text, isSaved ? undefined : '(this session only)');
  if (isSaved)
    await saveConfig(workspace.client, { model, ...(!settings.planMode && { model_reasoning_effort: effort }) });
}

/** Shows at once, so that the next key builds on it, and is taken back if Codex refuses. */
export async function changeModel(
  thread: ThreadHandle,
  change: Partial<Pick<ThreadSettings, 'model' | 'effort' | 'planMode' | 'beforePlan'>>,
): Promise<void> {
  const before = thread.state.settings;
  thread.dispatch({ type: 'settings', settings: change });
  try {
    await thread.request('thread/settings/update', { collaborationMode: collaborationMode(thread.state.settings) });
  } catch (error) {
    thread.dispatch({ type: 'settings', settings: before });
    throw error;
  }
}

/** Moves the reasoning effort one level, for this session only. */
export async function stepEffort(context: CommandContext, step: 1 | -1): Promise<void> {
  const { thread } = context;
  const known = await currentModel(context);
  const { model, effort } = thread.state.settings;
  const levels = known?.supportedReasoningEfforts.map(({ reasoningEffort }) => reasoningEffort) ?? [];
  if (levels.length === 0) return thread.notify('info', `Codex lists no reasoning levels for ${model}.`);
  const current = levels.find((level) => level === effort) ?? known?.defaultReasoningEffort ?? '';
  const next = levels[levels.indexOf(current) + step];
  if (next !== undefined) return changeModel(thread, { effort: next });
  thread.notify('info', `Reasoning is already at the ${step > 0 ? 'highest' : 'lowest'} level (${current}).`);
}

/** The dearer tier is switched for this thread alone, so that no later session spends on it unasked. */
export async function toggleFast(context: CommandContext, argument: string): Promise<void> {
  const { thread } = context;
  const isOn = argument ? argument === 'on' : tierName(thread.state.settings) === undefined;
  const tier = isOn ? (await currentModel(context))?.serviceTiers?.find(({ name }) => /^fast$/i.test(name)) : undefined;
  if (isOn && !tier) return thread.notify('info', `Codex lists no fast tier for ${thread.state.settings.model}.`);
  await thread.request('thread/settings/update', { serviceTier: tier?.id ?? null });
  const from = thread.state.run.turn ? ' from the next turn' : '';
  thread.notify('info', `Fast mode is ${isOn ? 'on' : 'off'}${from}.`, tier?.description);
}

async function currentModel({ thread, workspace }: CommandContext): Promise<Model | undefined> {
  const models = await workspace.client.list('model/list', { includeHidden: true });
  return models.find(({ model }) => model === thread.state.settings.model);
}

function modelDialog(models: readonly Model[], settings: ThreadSettings): Dialog<Picked | undefined> {
  const choices = models.map((value) => ({ label: value.model, description: value.description, value }));
  const list = selectDialog({
    title: 'Select Model and Effort',
    subtitle: 'Access legacy models by running codex-ink -m <model_name> or in your config.toml',
    ...markCurrent(choices, ({ model }) => model === settings.model),
  });
  return chain(list, (model) => {
    if (!model) return { result: undefined };
    return chain(effortDialog(model, settings), (picked) =>
      picked ? { result: picked } : modelDialog(models, settings),
    );
  });
}

function effortDialog(model: Model, settings: ThreadSettings): Dialog<Picked | undefined> {
  const { model: name, supportedReasoningEfforts: listed, defaultReasoningEffort: defaultEffort } = model;
  const efforts = listed.length > 0 ? listed : [{ reasoningEffort: defaultEffort, description: '' }];
  const choices = efforts.map(({ reasoningEffort: effort, description }) => {
    const label = effort === 'xhigh' ? 'Extra high' : effort.charAt(0).toUpperCase() + effort.slice(1);
    const value: Picked = { model: name, effort, isSaved: true };
    return { label: effort === defaultEffort ? `${label} (default)` : label, description, value };
  });
  const usual = choices.findIndex(({ value }) => value.effort === defaultEffort);
  return selectDialog({
    title: `Select Reasoning Level for ${name}`,
    ...markCurrent(choices, ({ effort }) => name === settings.model && effort === settings.effort, usual),
    variant: {
      key: 's',
      hint: 'Press s to use it for this session only',
      of: (value) => ({ ...value, isSaved: false }),
    },
  });
}
