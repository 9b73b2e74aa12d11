import type { Chat } from '../chat.js';
import { copyLastAnswer, toggleVim } from '../keyboard/actions.js';
import { newThread } from '../threads/new-thread.js';
import { reopenThread } from '../threads/resume.js';
import { runTurn } from '../turns/turns.js';
import { showDiff } from './diff.js';
import { chooseDetail, setOutputLines, toggleRaw } from './display.js';
import { showMcpServers } from './mcp.js';
import { chooseModel } from './model.js';
import { choosePermissions } from './permissions.js';
import { init, plan } from './prompts.js';
import { review } from './review.js';
import { manageSkills, startCompletion } from './skills.js';
import { showStatus } from './status.js';
import { clear, rename, showSummary, showTerminals, stopTerminals } from './thread.js';

export interface SlashCommand {
  readonly name: string;
  readonly description: string;
  readonly duringTurn: boolean;
  /** What may follow the name. It is always optional. */
  readonly argument?: { readonly name: string; readonly pattern: RegExp };
  /** If this gives a promise that fails, history says why. */
  run(chat: Chat, argument: string): unknown;
}

type Argument = SlashCommand['argument'];

const quit = ({ app }: Chat): void => app.lifetime.end();

/** In the order of the popup. */
export const COMMANDS: readonly SlashCommand[] = [
  idle('model', 'choose what model and reasoning effort to use', chooseModel),
  idle('permissions', 'choose what Codex is allowed to do', choosePermissions),
  always('vim', 'toggle Vim mode for the composer', toggleVim),
  always('skills', 'use skills to improve how Codex performs specific tasks', manageSkills),
  idle('review', 'review my current changes and find issues', review, free('instructions')),
  always('rename', 'rename the current thread', rename, free('name')),
  idle('new', 'start a new chat during a conversation', (chat) => newThread(chat)),
  idle('resume', 'resume a saved chat', (chat, id) => reopenThread(chat, 'resume', id ? { id } : 'pick'), free('id')),
  idle('fork', 'fork the current chat', (chat) => reopenThread(chat, 'fork', { id: chat.threadId ?? '' })),
  idle('init', 'create an AGENTS.md file with instructions for Codex', init),
  idle('compact', 'summarize conversation to prevent hitting the context limit', compact),
  idle('plan', 'switch to Plan mode', plan, free('prompt')),
  always('copy', 'copy last response as markdown', copyLastAnswer),
  always('raw', 'toggle raw scrollback mode for copy-friendly terminal selection', toggleRaw, oneOf('on|off')),
  always('diff', "show git diff (including untracked files), or this turn's changes", showDiff, oneOf('tree|turn')),
  always('mention', 'mention a file', (chat) => startCompletion(chat, '@')),
  always('status', 'show current session configuration and token usage', showStatus),
  always('summary', 'show what failed, what changed and where the time went', showSummary),
  always('detail', 'choose how much of each call shows', chooseDetail, oneOf('compact|normal|full')),
  always('output-lines', 'choose how many rows of output show', setOutputLines, { name: 'N', pattern: /^\d{1,9}$/ }),
  always('mcp', 'list configured MCP tools', showMcpServers, oneOf('verbose')),
  always('quit', 'exit codex-ink', quit),
  always('exit', 'exit codex-ink', quit),
  always('ps', 'list background terminals', showTerminals),
  always('stop', 'stop all background terminals', stopTerminals),
  idle('clear', 'clear the terminal and start a new chat', clear),
];

function idle(name: string, description: string, run: SlashCommand['run'], argument?: Argument): SlashCommand {
  return { name, description, run, argument, duringTurn: false };
}

function always(...command: Parameters<typeof idle>): SlashCommand {
  return { ...idle(...command), duringTurn: true };
}

function free(name: string): Argument {
  return { name, pattern: /\S/ };
}

function oneOf(words: string): Argument {
  return { name: words, pattern: new RegExp(`^(?:${words})$`) };
}

function compact(chat: Chat): Promise<boolean> {
  return runTurn(chat, 'thread/compact/start');
}
