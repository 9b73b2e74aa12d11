import { showAgents, startSide } from './agents.js';
import { approveDenial } from './approve.js';
import type { CommandContext } from './context.js';
import { chooseWhatToCopy } from './copy.js';
import { showDiff } from './diff.js';
import { chooseDetail, setOutputLines, toggleRaw, toggleVim } from './display.js';
import { manageGoal } from './goal.js';
import { reviewHooks } from './hooks.js';
import { init } from './init.js';
import { chooseModel, toggleFast } from './model.js';
import { choosePermissions } from './permissions.js';
import { enterPlanMode } from './plan-mode.js';
import { leave } from './quit.js';
import { reopenThread } from './reopen.js';
import { review } from './review.js';
import { manageSkills, startCompletion } from './skills.js';
import { showStatus, showUsage } from './status.js';
import { showSummary } from './summary.js';
import {
  clear,
  compact,
  newThread,
  rename,
  showRollout,
  showTerminals,
  showWarnings,
  stopBackgroundWork,
} from './thread.js';

export interface SlashCommand {
  readonly name: string;
  readonly description: string;
  /** `anywhere` is during a turn, and in a side conversation too. */
  readonly works: 'when idle' | 'during a turn' | 'anywhere';
  /** What may follow the name. It is always optional. */
  readonly argument?: { readonly name: string; readonly pattern: RegExp };
  /** If this gives a promise that fails, history says why. */
  run(context: CommandContext, argument: string): unknown;
}

type Argument = SlashCommand['argument'];
type Define = (name: string, description: string, run: SlashCommand['run'], argument?: Argument) => SlashCommand;

const idle = definer('when idle');
const always = definer('during a turn');
const anywhere = definer('anywhere');

/** In the order of the popup. */
export const COMMANDS: readonly SlashCommand[] = [
  always('model', 'choose what model and reasoning effort to use', chooseModel),
  always('fast', 'switch the faster tier, which uses more of your limits, on or off', toggleFast, oneOf('on|off')),
  always('permissions', 'choose what Codex is allowed to do', choosePermissions),
  anywhere('vim', 'toggle Vim mode for the composer', toggleVim),
  always('experimental', 'toggle experimental features', async (context) =>
    (await import('./settings.js')).chooseExperiments(context),
  ),
  always('approve', 'approve one retry of a recent auto-review denial', approveDenial),
  always('skills', 'use skills to improve how Codex performs specific tasks', manageSkills),
  always('hooks', 'view, trust and switch off hooks', reviewHooks),
  idle('review', 'review my current changes and find issues', review, free('instructions')),
  always('rename', 'rename the current thread', rename, free('name')),
  idle('new', 'start a new chat during a conversation', newThread),
  idle(
    'resume',
    'resume a saved chat',
    (context, id) => reopenThread(context, 'resume', id ? { id } : 'pick'),
    free('id'),
  ),
  idle('fork', 'fork the current chat', (context) => reopenThread(context, 'fork', { id: context.thread.id })),
  idle('archive', 'archive this session and start a new one', async (context) =>
    (await import('./put-away.js')).putAway(context, 'archive'),
  ),
  idle('delete', 'delete this session for good and start a new one', async (context) =>
    (await import('./put-away.js')).putAway(context, 'delete'),
  ),
  idle(
    'cd',
    'change the working directory',
    async (context, folder) => (await import('./folder.js')).changeFolder(context, folder),
    free('folder'),
  ),
  anywhere('pwd', 'show the working directory', async (context) => (await import('./folder.js')).showFolder(context)),
  idle('init', 'create an AGENTS.md file with instructions for Codex', init),
  idle('compact', 'summarize conversation to prevent hitting the context limit', compact),
  idle('plan', 'switch to Plan mode', enterPlanMode, free('prompt')),
  always('goal', 'set or view the goal for a long-running task', manageGoal, free('objective|edit|pause|resume|clear')),
  always('agents', 'open the board of every run', ({ board }) => board.show()),
  anywhere('subagents', "look at this session's sub-agents", showAgents),
  always('side', 'ask something beside the main thread, without changing it', startSide, free('question')),
  idle('undo', "take back the last turn's patches", async (context) =>
    (await import('./undo.js')).undoLastTurn(context),
  ),
  anywhere('copy', 'copy the last response, or one of its code blocks', chooseWhatToCopy),
  anywhere(
    'export',
    'save the conversation as Markdown',
    async (context, file) => (await import('./export.js')).exportConversation(context, file),
    free('file'),
  ),
  always('raw', 'toggle raw scrollback mode for copy-friendly terminal selection', toggleRaw, oneOf('on|off')),
  anywhere('diff', "show git diff (including untracked files), or this turn's changes", showDiff, oneOf('tree|turn')),
  anywhere('mention', 'mention a file', (context) => startCompletion(context, '@')),
  anywhere('status', 'show current session configuration and token usage', showStatus),
  anywhere('usage', "show the account's limits and token use", showUsage),
  anywhere('warnings', "show this thread's warnings and errors", showWarnings),
  anywhere('rollout', "show the path of this thread's rollout file", showRollout),
  always('statusline', 'choose what the row under the composer shows', async (context) =>
    (await import('./settings.js')).chooseItems(context, 'status_line'),
  ),
  always('title', "choose what the window's title shows", async (context) =>
    (await import('./settings.js')).chooseItems(context, 'terminal_title'),
  ),
  anywhere('summary', 'show what failed, what changed and where the time went', showSummary),
  anywhere('detail', 'choose how much of each call shows', chooseDetail, oneOf('compact|normal|full')),
  anywhere('output-lines', 'choose how many rows of output show', setOutputLines, { name: 'N', pattern: /^\d{1,9}$/ }),
  always(
    'mcp',
    'list configured MCP tools, or log in to a server',
    async (context, argument) => (await import('./mcp.js')).manageMcpServers(context, argument),
    { name: 'verbose|login NAME', pattern: /^(?:verbose|login\s+\S+)$/ },
  ),
  idle('login', 'log in to Codex, or change the login', ({ logIn }) => logIn()),
  idle('logout', 'log out of Codex', async (context) => (await import('./login.js')).logOut(context)),
  anywhere('quit', 'exit codex-ink', leave),
  anywhere('exit', 'exit codex-ink', leave),
  anywhere('ps', 'list background terminals', showTerminals),
  anywhere('stop', 'stop all background terminals and sub-agents', stopBackgroundWork),
  idle('clear', 'clear the terminal and start a new chat', clear),
];

function definer(works: SlashCommand['works']): Define {
  return (name, description, run, argument) => ({ name, description, run, argument, works });
}

function free(name: string): Argument {
  return { name, pattern: /\S/ };
}

function oneOf(words: string): Argument {
  return { name: words, pattern: new RegExp(`^(?:${words})$`) };
}
