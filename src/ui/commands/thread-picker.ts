import { isRefusal } from '../../codex/errors.js';
import type { RequestParams } from '../../codex/params.js';
import type { ThreadInfo } from '../../codex/schemas.js';
import { type Choice, selectDialog } from '../../dialogs/select.js';
import { UserError } from '../../errors.js';
import { formatAge } from '../../export/run-rows.js';
import { threadIdOf } from '../../run-files/rollouts.js';
import { homePath, plural } from '../../view/format.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { CommandContext } from './context.js';

// Unless it is asked for them, Codex leaves out the threads that `exec` made, and those of other providers.
const LISTING: RequestParams['thread/list'] = {
  sortKey: 'updated_at',
  sourceKinds: ['cli', 'vscode', 'exec', 'appServer'],
  modelProviders: [],
};
const LONGEST_LABEL = 300;

/** This folder's threads come first. The rest load while the list is open. */
export async function pickThread(context: CommandContext, title: string): Promise<ThreadInfo | undefined> {
  const { thread, overlays, ui } = context;
  const list = { title, search: 'Type to search', choices: [] as Choice<ThreadInfo>[], subtitle: '' };
  const listed = threadChoices(context);
  const load = async (): Promise<boolean> => {
    const { done, value = [] } = await listed.next();
    list.choices.push(...value);
    list.subtitle = `${plural(list.choices.length, 'thread')}${done ? '' : ' so far'}`;
    ui.redraw();
    return !done;
  };
  while (list.choices.length === 0) if (!(await load())) throw new UserError('There are no saved threads.');
  const picking = overlays.ask(selectDialog(list));
  const loadRest = async (): Promise<void> => {
    while (await load());
  };
  thread.inBackground(loadRest());
  const picked = await picking.finally(() => void listed.return(undefined));
  // It may have been started or ended since it was listed.
  return picked && findThread(context.workspace, picked.id);
}

export async function newestThread(context: CommandContext): Promise<ThreadInfo> {
  const cwd = folderOf(context);
  const { data } = await context.workspace.client.request('thread/list', { ...LISTING, cwd, limit: 1 });
  if (data[0]) return data[0];
  throw new UserError(
    cwd ? `No thread was saved in ${cwd}. With --all, every folder counts.` : 'There are no saved threads.',
  );
}

export async function findThread({ client, isRemote }: Workspace, idOrName: string): Promise<ThreadInfo> {
  const named = isRemote ? await client.request('thread/list', { ...LISTING, searchTerm: idOrName }) : undefined;
  const threadId = named ? (named.data.find(({ name }) => name === idOrName)?.id ?? idOrName) : threadIdOf(idOrName);
  const unknown = new UserError(`No saved thread has the id or name ${idOrName}.`);
  if (threadId === undefined) throw unknown;
  const { thread } = await client.request('thread/read', { threadId }).catch((error: unknown) => {
    throw isRefusal(error, 'unknownThread') ? unknown : error;
  });
  return thread;
}

/** Nothing if every folder counts. */
function folderOf({ thread, workspace: { flags } }: CommandContext): string | undefined {
  return flags.all ? undefined : thread.state.settings.cwd || flags.cwd;
}

async function* threadChoices(context: CommandContext): AsyncGenerator<Choice<ThreadInfo>[], undefined> {
  const { thread, workspace, ui } = context;
  const cwd = folderOf(context);
  const seen = new Set<string>();
  // Codex's index answers at once. Its scan of the rollouts takes a second a page, but finds any that the index lacks.
  for (const filter of [...(cwd ? [{ cwd, useStateDbOnly: true }] : []), { useStateDbOnly: true }, {}]) {
    for await (const page of workspace.client.pages('thread/list', { ...LISTING, ...filter })) {
      yield page
        .filter(({ id }) => !seen.has(id) && seen.add(id))
        .map((info) => {
          const age = info.status.type === 'active' ? 'working' : formatAge(Date.now() - info.updatedAt * 1000);
          const label = `${age.padEnd(10)}${[info.name, info.preview.slice(0, LONGEST_LABEL)].filter(Boolean).join(' · ')}`;
          const elsewhere = info.cwd === cwd ? undefined : homePath(info.cwd, ui.display.view.home);
          return { label, description: info.id === thread.id ? '(current)' : elsewhere, value: info };
        });
    }
  }
}
