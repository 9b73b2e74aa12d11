// What `tui.status_line` and `tui.terminal_title` can name, in Codex's names and words.
import { hostname } from 'node:os';
import path from 'node:path';
import { stringIn } from '../../codex/config.js';
import type { Usage } from '../../protocol/event.js';
import type { Repository } from '../../system/repository.js';
import { tierName } from '../../thread/settings.js';
import type { Thread } from '../../thread/thread.js';
import { contextLeft, type FooterItem } from '../../view/footer.js';
import { homePath } from '../../view/format.js';
import type { Limit } from '../../workspace/limits.js';
import type { Workspace } from '../../workspace/workspace.js';
import { brief, permissionNames } from '../commands/status.js';
import type { Display } from '../frame.js';

export type ItemSetting = 'status_line' | 'terminal_title';

export interface ItemFacts {
  readonly thread: Thread;
  readonly workspace: Workspace;
  readonly display: Display;
  readonly limits: ReadonlyMap<string, Limit>;
  readonly repository: Repository;
}

interface Item {
  readonly description: string;
  /** Nothing leaves the item out. */
  readonly text: (facts: ItemFacts) => string | false | undefined;
  readonly color?: FooterItem['color'];
  /** The one setting in which Codex takes it. */
  readonly only?: ItemSetting;
}

export const DEFAULT_ITEMS: Record<ItemSetting, readonly string[]> = {
  status_line: ['model-with-reasoning', 'current-dir'],
  terminal_title: ['activity', 'thread-name', 'project-name'],
};

const LINE = { only: 'status_line' } as const;
const TITLE = { only: 'terminal_title' } as const;

export const ITEMS: Readonly<Record<string, Item>> = {
  activity: item('Working, or Action required', ({ workspace }) => activityOf(workspace), TITLE),
  'model-with-reasoning': item('The model and its reasoning effort', modelWithReasoning, { color: 'model' }),
  model: item('The model', ({ thread }) => thread.settings.model, { color: 'model' }),
  reasoning: item('The reasoning effort', ({ thread }) => thread.settings.effort ?? 'default', { color: 'model' }),
  'current-dir': item(
    'The working directory',
    ({ thread, display }) => homePath(thread.settings.cwd, display.view.home),
    { color: 'folder' },
  ),
  'project-name': item(
    "The repository's name, or else the folder's",
    ({ thread, repository }) => path.basename(repository.root ?? thread.settings.cwd),
    { color: 'folder' },
  ),
  'thread-name': item("The thread's name, if it has one", ({ thread }) => thread.run.session.name),
  'thread-title': item("The thread's name, or else its id", ({ thread }) => thread.run.session.name ?? thread.id),
  'thread-id': item("The thread's id", ({ thread }) => thread.id),
  'git-branch': item('The Git branch', ({ repository }) => repository.branch),
  'branch-changes': item('Lines committed since the default branch', ({ repository }) => repository.changes, LINE),
  'run-state': item('Starting, Ready or Working', ({ thread }) =>
    thread.link === 'opening' ? 'Starting' : thread.run.turn ? 'Working' : 'Ready',
  ),
  permissions: item(
    'The sandbox or permission profile',
    ({ thread }) => thread.settings.sandboxPolicy && permissionNames(thread.settings).sandbox,
    LINE,
  ),
  'approval-mode': item(
    'How approvals are asked for',
    ({ thread }) => thread.settings.approvalPolicy && permissionNames(thread.settings).approvals,
    LINE,
  ),
  'context-remaining': item(
    'How much of the context is free',
    ofUsage((usage) => usage.context && `Context ${contextLeft(usage)}% left`),
  ),
  'context-used': item(
    'How much of the context is used',
    ofUsage((usage) => usage.context && `Context ${100 - (contextLeft(usage) ?? 0)}% used`),
  ),
  'context-window-size': item(
    "The context's size in tokens",
    ofUsage(({ context }) => context && `${brief(context.window)} window`),
    LINE,
  ),
  'used-tokens': item(
    'Tokens used, without cached input',
    ofUsage(({ input, cachedInput, output }) => `${brief(input - cachedInput + output)} used`),
  ),
  'total-input-tokens': item(
    'Input tokens',
    ofUsage(({ input }) => `${brief(input)} in`),
  ),
  'total-output-tokens': item(
    'Output tokens',
    ofUsage(({ output }) => `${brief(output)} out`),
  ),
  'five-hour-limit': item('What is left of the 5-hour limit', ofLimit('5h')),
  'weekly-limit': item('What is left of the weekly limit', ofLimit('weekly')),
  'fast-mode': item('The processing tier', ({ thread }) =>
    (tierName(thread.settings) ?? 'standard').replace(/^./, (first) => first.toUpperCase()),
  ),
  'task-progress': item("Steps done of the model's plan", taskProgress),
  'raw-output': item('Whether raw output is on', ({ display }) => display.raw && 'raw output', LINE),
  'codex-version': item("Codex's version", ({ workspace }) => workspace.setup.codexVersion),
  hostname: item("This machine's name", () => hostname(), LINE),
  profile: item(
    'The --profile in use',
    ({ workspace: { flags } }) => flags.profile && `profile: ${flags.profile}`,
    LINE,
  ),
  provider: item(
    'The model provider',
    ({ workspace }) => `provider: ${stringIn(workspace.setup.config, 'model_provider') ?? 'openai'}`,
    LINE,
  ),
  'app-name': item("This program's name", () => 'codex-ink', TITLE),
};

/** Earlier names, which Codex still reads. */
const ALIASES = new Map([
  ['spinner', 'activity'],
  ['model-name', 'model'],
  ['project', 'project-name'],
  ['project-root', 'project-name'],
  ['status', 'run-state'],
  ['thread', 'thread-title'],
  ['session-id', 'thread-id'],
  ['context-usage', 'context-used'],
]);

export function itemNamed(name: string): Item | undefined {
  const key = ALIASES.get(name) ?? name;
  return Object.hasOwn(ITEMS, key) ? ITEMS[key] : undefined;
}

export function showItems(names: readonly string[], facts: ItemFacts): FooterItem[] {
  return names.flatMap((name) => {
    const known = itemNamed(name);
    const text = known?.text(facts);
    return text ? [{ text, color: known?.color }] : [];
  });
}

function activityOf({ threads }: Workspace): string | false {
  const needsUser = threads.some(({ requests, run }) => requests.length + run.questions.length > 0);
  return needsUser ? 'Action required' : threads.some(({ run }) => run.turn) && 'Working';
}

function item(description: string, text: Item['text'], more: Pick<Item, 'color' | 'only'> = {}): Item {
  return { description, text, ...more };
}

function modelWithReasoning({ thread: { settings } }: ItemFacts): string | undefined {
  return settings.model && [settings.model, settings.effort ?? 'default', tierName(settings)].filter(Boolean).join(' ');
}

function ofUsage(text: (usage: Usage) => string | undefined): Item['text'] {
  return ({ thread: { run } }) => run.usage && text(run.usage);
}

function ofLimit(name: string): Item['text'] {
  return ({ limits }) => limits.has(name) && `${name} ${limits.get(name)?.percentLeft}% left`;
}

function taskProgress({ thread }: ItemFacts): string | undefined {
  const steps = thread.history.findLast((cell) => cell.kind === 'todo')?.steps;
  return steps && `Tasks ${steps.filter(({ state }) => state === 'done').length}/${steps.length}`;
}
