import { reader, table } from '../../protocol/fields.js';
import { appendPromptHistory, readPromptHistory } from '../../system/prompt-history.js';
import type { Chat } from '../chat.js';

const readConfig = reader({ history: table });

export async function loadPrompts(chat: Chat): Promise<void> {
  const saved = await readPromptHistory(chat.setup.codexHome);
  chat.set({ prompts: saved.concat(chat.state.prompts) });
}

/** Keeps a prompt for Up and Ctrl+R. Unless it is a slash command, Codex and later sessions get it too. */
export async function rememberPrompt(chat: Chat, prompt: string, isCommand = false): Promise<void> {
  const { prompts, unsavedPrompts } = chat.state;
  if (prompt.trim() === '' || prompt === prompts.at(-1)) return;
  chat.set({ prompts: [...prompts, prompt], unsavedPrompts: isCommand ? unsavedPrompts : [...unsavedPrompts, prompt] });
  await savePrompts(chat);
}

/** Each entry in Codex's file names a thread, so those entered before there is one have to wait. */
export async function savePrompts(chat: Chat): Promise<void> {
  const { threadId, setup, state } = chat;
  if (threadId === undefined) return;
  chat.set({ unsavedPrompts: [] });
  const { history } = readConfig(setup.config);
  for (const prompt of state.unsavedPrompts) await appendPromptHistory(setup.codexHome, threadId, prompt, history);
}
