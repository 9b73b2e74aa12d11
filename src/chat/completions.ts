import { fileQuery, withFileMatches } from '../input/composer/popup.js';
import type { ComposerContext } from '../input/composer/state.js';
import { list, reader, text } from '../protocol/fields.js';
import { findImage } from '../system/image-path.js';
import type { Chat } from './chat.js';
import { COMMANDS } from './commands/table.js';

const readFiles = reader({ files: list });
const readFile = reader({ path: text });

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
    chat.set({ composer: withFileMatches(chat.state.composer, query, paths) });
    if (fileQuery(chat.state.composer) !== query) await search();
  };
  return () => chat.attempt(search());
}
