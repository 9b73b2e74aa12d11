import { fileQuery, withFileMatches } from '../input/composer/popup.js';
import type { ComposerContext } from '../input/composer/state.js';
import { list, reader, table, text } from '../protocol/fields.js';
import { findImage } from '../system/image-path.js';
import { appendPromptHistory, readPromptHistory } from '../system/prompt-history.js';
import type { Chat } from './chat.js';
import { COMMANDS } from './commands/table.js';

const readFiles = reader({ files: list });
const readFile = reader({ path: text });
const readHistoryConfig = reader({ history: table });

export function composerContext({ app, state }: Chat): ComposerContext {
  const { keymap, view } = app.state;
  const imagePath = (pasted: string): string | undefined => findImage(pasted, state.settings.cwd);
  return { keymap, width: view.width, commands: COMMANDS, skills: state.skills, history: state.prompts, imagePath };
}

/** Fills the `@` popup. One search runs at a time, and the latest query is the next. */
export function createFileSearch(chat: Chat): () => void {
  let searching = false;
  const search = async (): Promise<void> => {
    const query = fileQuery(chat.state.composer);
    if (searching || query === undefined || !chat.state.composer.popup?.loading) return;
    searching = true;
    const params = { query, roots: [chat.state.settings.cwd], cancellationToken: null };
    const reply = await chat.server.request('fuzzyFileSearch', params).finally(() => {
      searching = false;
    });
    const paths = readFiles(reply).files.map((file) => readFile(file).path);
    const outsideGit = paths.filter((path) => !/(^|[\\/])\.git($|[\\/])/.test(path));
    chat.set({ composer: withFileMatches(chat.state.composer, query, outsideGit) });
    if (fileQuery(chat.state.composer) !== query) await search();
  };
  return () => chat.attempt(search());
}

export async function loadPrompts(chat: Chat): Promise<void> {
  const saved = await readPromptHistory(chat.setup.codexHome);
  chat.set({ prompts: saved.concat(chat.state.prompts) });
}

/** Keeps a prompt for Up and Ctrl+R, here and in Codex. */
export async function rememberPrompt(chat: Chat, prompt: string): Promise<void> {
  const { prompts } = chat.state;
  if (prompt.trim() === '' || prompt === prompts.at(-1)) return;
  chat.set({ prompts: [...prompts, prompt] });
  const { codexHome, config } = chat.setup;
  if (chat.threadId === undefined || readHistoryConfig(config).history.persistence === 'none') return;
  await appendPromptHistory(codexHome, chat.threadId, prompt);
}
