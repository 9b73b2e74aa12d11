import { formatAge } from '../../dialogs/run-rows.js';
import { type Choice, selectDialog } from '../../dialogs/select.js';
import { UserError } from '../../errors.js';
import { maybeNumber, maybeText, reader, text } from '../../protocol/fields.js';
import { homePath, plural } from '../../view/format.js';
import type { Chat } from '../chat.js';
import { firstPage, pages } from '../server/pages.js';

// Unless it is asked for them, Codex leaves out the threads that `exec` made.
const LISTING = { sortKey: 'updated_at', sourceKinds: ['cli', 'vscode', 'exec', 'appServer'] };
const LONGEST_LABEL = 300;

const readThread = reader({ id: text, name: maybeText, preview: text, cwd: text, updatedAt: maybeNumber });

/** The id of the thread that the user picks. This folder's come first; the rest load while the list is open. */
export async function pickThread(chat: Chat, title: string): Promise<string | undefined> {
  const list = { title, search: 'Type to search', choices: [] as Choice<string>[], subtitle: '' };
  const listed = threadChoices(chat);
  const load = async (): Promise<boolean> => {
    const { done, value = [] } = await listed.next();
    list.choices.push(...value);
    list.subtitle = `${plural(list.choices.length, 'thread')}${done ? '' : ' so far'}`;
    chat.app.redraw();
    return !done;
  };
  while (list.choices.length === 0) if (!(await load())) throw new UserError('There are no saved threads.');
  const picked = chat.app.ask(selectDialog(list));
  const loadRest = async (): Promise<void> => {
    while (await load());
  };
  chat.attempt(loadRest());
  return picked.finally(() => void listed.return(undefined));
}

export async function newestThread(chat: Chat): Promise<string> {
  const { cwd } = chat.state.settings;
  const [newest] = await firstPage(chat, 'thread/list', { ...LISTING, cwd, limit: 1 });
  if (!newest) throw new UserError(`No thread was saved in ${cwd}. Without --last, the list has every folder's.`);
  return readThread(newest).id;
}

async function* threadChoices(chat: Chat): AsyncGenerator<Choice<string>[], undefined> {
  const { cwd } = chat.state.settings;
  const seen = new Set<string>();
  // Codex's index answers at once. Its scan of the rollouts takes a second a page, but finds any that the index lacks.
  for (const filter of [{ cwd, useStateDbOnly: true }, { useStateDbOnly: true }, {}]) {
    for await (const page of pages(chat, 'thread/list', { ...LISTING, ...filter })) {
      const threads = page.map(readThread).filter(({ id }) => !seen.has(id) && seen.add(id));
      yield threads.map(({ id, name, preview, updatedAt, cwd: folder }) => {
        const age = updatedAt === undefined ? '' : formatAge(Date.now() - updatedAt * 1000);
        const label = `${age.padEnd(10)}${[name, preview.slice(0, LONGEST_LABEL)].filter(Boolean).join(' · ')}`;
        const elsewhere = folder === cwd ? undefined : homePath(folder, chat.app.state.view.home);
        return { label, description: id === chat.threadId ? '(current)' : elsewhere, value: id };
      });
    }
  }
}
