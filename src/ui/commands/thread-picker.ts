import { isRefusal } from '../../codex/errors.js';
import type { RequestParams } from '../../codex/params.js';
import type { ThreadInfo } from '../../codex/schemas.js';
import { type Choice, selectDialog } from '../../dialogs/select.js';
import { UserError } from '../../errors.js';
import { formatAge } from '../../export/run-rows.js';
import { threadIdIn, threadIdOf } from '../../run-files/rollouts.js';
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

interface Search {
  readonly words: readonly string[];
  /** By thread, the line that has one of the words. */
  readonly lines: Map<string, string | undefined>;
  readonly stop: AbortController;
  isDone: boolean;
}

/** This folder's threads come first, and the rest load while the list is open. Typing searches what was said in them. */
export async function pickThread(context: CommandContext, title: string): Promise<ThreadInfo | undefined> {
  const { thread, workspace, overlays, ui } = context;
  const listed: Choice<string>[] = [];
  const pages = threadChoices(context);
  let isListed = false;
  let search: Search | undefined;
  const load = async (): Promise<boolean> => {
    const { done = false, value = [] } = await pages.next();
    listed.push(...value);
    isListed = done;
    ui.redraw();
    return !done;
  };
  while (listed.length === 0) if (!(await load())) throw new UserError('There are no saved threads.');
  const picking = overlays.ask(
    selectDialog({
      title,
      search: 'Type to search',
      onSearch(query) {
        search?.stop.abort();
        search = startSearch(context, query);
      },
      get choices() {
        return search ? matchesOf(search, listed) : listed;
      },
      get subtitle() {
        return `${plural(this.choices.length, 'thread')}${isListed && (search?.isDone ?? true) ? '' : ' so far'}`;
      },
      get empty() {
        return isListed && search?.isDone ? undefined : 'searching…';
      },
    }),
  );
  const loadRest = async (): Promise<void> => {
    while (await load());
  };
  thread.inBackground(loadRest());
  const picked = await picking;
  search?.stop.abort();
  void pages.return(undefined);
  // It may have been started or ended since it was listed.
  return picked === undefined ? undefined : findThread(workspace, picked);
}

export async function newestThread(context: CommandContext): Promise<ThreadInfo> {
  const cwd = folderOf(context);
  const { data } = await context.workspace.client.request('thread/list', { ...LISTING, cwd, limit: 1 });
  if (data[0]) return data[0];
  // The repository's other folders and worktrees come second, as a thread is resumed in its own folder.
  const { findLastRun } = await import('../../run-files/find-run.js');
  const elsewhere =
    cwd && !context.workspace.isRemote ? await findLastRun(cwd).then(threadIdIn, () => undefined) : undefined;
  if (elsewhere) return findThread(context.workspace, elsewhere);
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

async function* threadChoices(context: CommandContext): AsyncGenerator<Choice<string>[], undefined> {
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
          return { label, description: info.id === thread.id ? '(current)' : elsewhere, value: info.id };
        });
    }
  }
}

/** The same search as `codex-ink list`. A remote server's rollouts cannot be read, which leaves names and first prompts. */
function startSearch({ thread, workspace, ui }: CommandContext, query: string): Search | undefined {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return undefined;
  const search: Search = { words, lines: new Map(), stop: new AbortController(), isDone: workspace.isRemote };
  const { signal } = search.stop;
  const find = async (): Promise<void> => {
    const { searchRuns } = await import('../../run-files/search.js');
    for await (const { summary, match } of searchRuns({ words }, { signal, isTyped: true })) {
      search.lines.set(summary.threadId ?? '', match?.line);
      ui.redraw();
    }
    search.isDone = true;
    ui.redraw();
  };
  if (!workspace.isRemote) find().catch((error: unknown) => signal.aborted || thread.report(error));
  return search;
}

function matchesOf({ words, lines }: Search, listed: readonly Choice<string>[]): Choice<string>[] {
  return listed.flatMap((choice) => {
    const shown = `${choice.label} ${choice.description ?? ''}`.toLowerCase();
    if (words.every((word) => shown.includes(word))) return [choice];
    return lines.has(choice.value) ? [{ ...choice, description: lines.get(choice.value) }] : [];
  });
}
