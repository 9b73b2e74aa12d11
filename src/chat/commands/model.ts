import { chain } from '../../dialogs/chain.js';
import type { Dialog } from '../../dialogs/dialog.js';
import { selectDialog } from '../../dialogs/select.js';
import type { Chat, ThreadSettings } from '../chat.js';
import { saveConfig } from '../server/save-config.js';
import { changeModel, listModels, type Model, modelName } from '../settings/models.js';
import { markCurrent } from './current.js';

type Picked = { readonly model: string; readonly effort?: string } | undefined;

/** Changes the thread's model and, as Codex does, makes it the default for later sessions. */
export async function chooseModel(chat: Chat): Promise<void> {
  const picked = await chat.app.ask(modelDialog(await listModels(chat, false), chat.state.settings));
  if (!picked) return;
  await changeModel(chat, picked);
  const { settings } = chat.state;
  chat.app.notify('info', `Model changed to ${modelName({ ...settings, ...picked })}`);
  // A profile would hide the new default, and Plan mode's effort is not the default one.
  if (chat.flags.profile) return;
  await saveConfig(chat, {
    model: picked.model,
    ...(!settings.planMode && { model_reasoning_effort: picked.effort ?? null }),
  });
}

function modelDialog(models: readonly Model[], settings: ThreadSettings): Dialog<Picked> {
  const choices = models.map((value) => ({ label: value.name, description: value.description, value }));
  const list = selectDialog({
    title: 'Select Model and Effort',
    subtitle: 'Access legacy models by running codex-ink -m <model_name> or in your config.toml',
    ...markCurrent(choices, ({ name }) => name === settings.model),
  });
  return chain(list, (model) => {
    if (!model || model.efforts.length < 2)
      return { result: model && { model: model.name, effort: model.defaultEffort } };
    return chain(effortDialog(model, settings), (effort) =>
      effort === undefined ? modelDialog(models, settings) : { result: { model: model.name, effort } },
    );
  });
}

function effortDialog({ name, efforts, defaultEffort }: Model, settings: ThreadSettings): Dialog<string | undefined> {
  const choices = efforts.map(({ reasoningEffort: value, description }) => {
    const label = value === 'xhigh' ? 'Extra high' : value.charAt(0).toUpperCase() + value.slice(1);
    return { label: value === defaultEffort ? `${label} (default)` : label, description, value };
  });
  const usual = choices.findIndex(({ value }) => value === defaultEffort);
  const list = markCurrent(choices, (value) => name === settings.model && value === settings.effort, usual);
  return selectDialog({ title: `Select Reasoning Level for ${name}`, ...list });
}
