import type { Chat } from '../chat.js';
import { giveBack } from '../turns/turns.js';
import { COMMANDS } from './table.js';

/** The commands of Codex's own TUI, in either supported release, that codex-ink does not have. */
const LACKING = `agent agents app approve apps archive btw cd config daemon debug-config delete experimental export fast feedback
  goal hooks ide import keymap logout memories personality pets plugins presets pwd rc recap rollout
  sandbox-add-read-dir setup-default-sandbox side statusline subagents theme title tui usage voice warnings worktree`;

/** Runs what the user typed after a slash. False when it is not a command but, say, a path. */
export function runSlashCommand(chat: Chat, text: string): boolean {
  const name = /^\/([^\s/]+)(?:\s|$)/.exec(text)?.[1];
  if (name === undefined) return false;
  const { app } = chat;
  const argument = text.slice(name.length + 1).trim();
  const command = COMMANDS.find((known) => known.name === name);
  const keepDraft = (): void => giveBack(chat, [{ kind: 'command', text, images: [], skills: [] }]);
  if (!command && LACKING.split(/\s+/).includes(name)) {
    app.notify('info', `'/${name}' is a Codex command that codex-ink does not have.`, 'Run `codex` to use it.');
    if (argument) keepDraft();
  } else if (!command) {
    app.notify('info', `Unrecognized command '/${name}'. Type "/" for a list of supported commands.`);
    keepDraft();
  } else if (chat.isBusy && !command.duringTurn) {
    app.notify('error', `'/${name}' is disabled while a task is in progress.`);
    if (argument) keepDraft();
  } else if (argument && !command.argument?.pattern.test(argument)) {
    app.notify('error', `Usage: /${name}${command.argument ? ` [${command.argument.name}]` : ''}`);
    keepDraft();
  } else chat.attempt(command.run(chat, argument));
  return true;
}
