import { isBusy } from '../../thread/thread.js';
import type { CommandContext } from './context.js';
import { COMMANDS } from './table.js';

/** The commands of Codex's own TUI, in either supported release, that codex-ink does not have. */
const LACKING = `app apps config daemon debug-config feedback ide import keymap memories personality pets plugins presets
  rc recap sandbox-add-read-dir setup-default-sandbox theme tui voice worktree`;

const ALIASES = new Map([
  ['btw', 'side'],
  ['agent', 'subagents'],
]);

/** Runs what the user typed after a slash. The thread's later messages wait until it has ended. */
export async function runSlashCommand(context: CommandContext, text: string): Promise<void> {
  try {
    await run(context, text);
  } catch (error) {
    context.thread.report(error);
  }
  context.thread.dispatch({ type: 'commandEnded' });
}

function run(context: CommandContext, text: string): unknown {
  const { thread } = context;
  const [, typed = '', rest = ''] = /^\/(\S*)(.*)$/s.exec(text) ?? [];
  const name = ALIASES.get(typed) ?? typed;
  const argument = rest.trim();
  const command = COMMANDS.find((known) => known.name === name);
  const refuse = (level: 'info' | 'error', reason: string, keepsDraft = argument !== ''): void => {
    thread.notify(level, reason);
    if (keepsDraft)
      thread.dispatch({ type: 'returnToDraft', messages: [{ kind: 'command', text, images: [], skills: [] }] });
  };
  if (!command && LACKING.split(/\s+/).includes(name)) {
    return refuse('info', `'/${name}' is a Codex command that codex-ink does not have. Run \`codex\` to use it.`);
  }
  if (!command)
    return refuse('info', `Unrecognized command '/${name}'. Type "/" for a list of supported commands.`, true);
  if (thread.state.role === 'side' && command.works !== 'anywhere')
    return refuse('error', `'/${name}' is not available in a side conversation.`);
  if (isBusy(thread.state) && command.works === 'when idle')
    return refuse('error', `'/${name}' is disabled while a task is in progress.`);
  if (argument && !command.argument?.pattern.test(argument)) {
    return refuse('error', `Usage: /${name}${command.argument ? ` [${command.argument.name}]` : ''}`);
  }
  return command.run(context, argument);
}
