import type { Chat } from '../chat.js';
import { changeModel, listModels } from './models.js';

/** Moves the reasoning effort one level, for this session only. */
export async function stepEffort(chat: Chat, step: 1 | -1): Promise<void> {
  const models = await listModels(chat, true);
  const { model, effort } = chat.state.settings;
  const known = models.find(({ name }) => name === model);
  const levels = known?.efforts.map(({ reasoningEffort }) => reasoningEffort) ?? [];
  if (levels.length === 0) return chat.app.notify('info', `Codex lists no reasoning levels for ${model}.`);
  const current = levels.find((level) => level === effort) ?? known?.defaultEffort ?? '';
  const next = levels[levels.indexOf(current) + step];
  if (next !== undefined) return changeModel(chat, { effort: next });
  chat.app.notify('info', `Reasoning is already at the ${step > 0 ? 'highest' : 'lowest'} level (${current}).`);
}
