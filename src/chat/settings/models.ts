import { list, maybeText, reader, text } from '../../protocol/fields.js';
import type { Chat, ThreadSettings } from '../chat.js';
import { firstPage } from '../server/pages.js';

export interface Model {
  readonly name: string;
  readonly description: string;
  /** From the least to the most. */
  readonly efforts: readonly { readonly reasoningEffort: string; readonly description: string }[];
  readonly defaultEffort?: string;
}

type ModelChange = Partial<Pick<ThreadSettings, 'model' | 'effort' | 'planMode'>>;

const readModel = reader({
  model: text,
  description: text,
  supportedReasoningEfforts: list,
  defaultReasoningEffort: maybeText,
});
const readEffort = reader({ reasoningEffort: text, description: text });

export async function listModels(chat: Chat, includeHidden: boolean): Promise<Model[]> {
  return (await firstPage(chat, 'model/list', { includeHidden })).map(readModel).map((entry) => ({
    name: entry.model,
    description: entry.description,
    efforts: entry.supportedReasoningEfforts.map(readEffort),
    defaultEffort: entry.defaultReasoningEffort,
  }));
}

/** Shows at once, so that the next key builds on it, and is taken back if Codex refuses. */
export async function changeModel(chat: Chat, change: ModelChange): Promise<void> {
  const before = chat.state.settings;
  const settings = { ...before, ...change };
  chat.set({ settings });
  try {
    await chat.request('thread/settings/update', { collaborationMode: collaborationMode(settings) });
  } catch (error) {
    chat.set({ settings: before });
    throw error;
  }
}

/** Codex keeps the model and its effort inside the mode. */
export function collaborationMode({ model, effort, planMode }: ThreadSettings): object {
  const settings = { model, reasoning_effort: effort ?? null, developer_instructions: null };
  return { mode: planMode ? 'plan' : 'default', settings };
}

export function modelName({ model, effort }: ThreadSettings): string {
  return `${model} ${effort ?? 'default'}`;
}
