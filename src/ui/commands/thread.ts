import { textPrompt } from '../../dialogs/text-prompt.js';
import { CYAN, span } from '../../text/line.js';
import { hasHadTurn } from '../../thread/thread.js';
import { plural } from '../../view/format.js';
import { terminalListLines } from '../../view/terminals.js';
import { descendantsOf } from '../../workspace/agents.js';
import { startThreadLike } from '../../workspace/open.js';
import type { ThreadHandle } from '../../workspace/thread-handle.js';
import { resumeCommand } from '../session/exit.js';
import type { CommandContext } from './context.js';

/** Leaves the thread for an empty one with the same model and permissions. */
export async function newThread(context: CommandContext): Promise<ThreadHandle> {
  const next = await emptyThreadLike(context);
  context.focus.replaceMain(next);
  return next;
}

export async function clear(context: CommandContext): Promise<void> {
  await newThread(context);
  context.ui.terminal.screen.clear();
}

export function emptyThreadLike({ thread, workspace, waitFor }: CommandContext): Promise<ThreadHandle> {
  const { settings } = thread.state;
  const wanted = settings.planMode ? { ...settings, planMode: false, effort: settings.beforePlan?.effort } : settings;
  return waitFor('Starting the thread', startThreadLike(workspace, wanted));
}

export async function rename({ thread, workspace, overlays }: CommandContext, argument: string): Promise<void> {
  const initial = thread.state.run.session.name;
  const title = initial ? 'Rename thread' : 'Name thread';
  const name =
    argument || (await overlays.ask(textPrompt({ title, placeholder: 'Type a name and press Enter', initial })));
  if (name === undefined) return;
  await thread.request('thread/name/set', { name });
  const command = span(resumeCommand(workspace, name), CYAN);
  const line = [span('• Session renamed to '), span(name, CYAN), span('. To resume this session run '), command];
  thread.add({ kind: 'report', lines: [line] });
}

export function compact({ thread }: CommandContext): void {
  thread.dispatch({ type: 'startTask', task: { kind: 'compact' } });
}

export function showTerminals({ thread, workspace, ui }: CommandContext): void {
  const terminals = [thread.state, ...descendantsOf(workspace, thread.id)].flatMap(({ run }) => run.terminals);
  thread.add({ kind: 'report', lines: terminalListLines(terminals, ui.display.view) });
}

export async function stopBackgroundWork({ thread, workspace }: CommandContext): Promise<void> {
  const agents = descendantsOf(workspace, thread.id);
  const working = agents.filter(({ run }) => run.turn);
  thread.notify(
    'info',
    `Stopping all background terminals${working.length > 0 ? ` and ${plural(working.length, 'agent')}` : ''}.`,
  );
  for (const { id } of working) workspace.dispatch(id, { type: 'interrupt' });
  const owners = [thread.state, ...agents.filter(({ run }) => run.terminals.length > 0)];
  for (const { id } of owners) workspace.dispatch(id, { type: 'events', events: [{ type: 'stoppingTerminals' }] });
  await Promise.all(
    owners.map(({ id: threadId }) => workspace.client.request('thread/backgroundTerminals/clean', { threadId })),
  );
}

export async function showRollout({ thread, workspace }: CommandContext): Promise<void> {
  const { path } = (await thread.request('thread/read', {})).thread;
  if (path === undefined) return thread.notify('info', 'This thread is not saved, so it has no rollout.');
  const hint = hasHadTurn(thread.state) ? undefined : '(written once there has been a turn)';
  thread.notify('info', `Current rollout path${workspace.isRemote ? ', on the remote server' : ''}: ${path}`, hint);
}

export function showWarnings({ thread, overlays }: CommandContext): void {
  const warnings = thread.state.history.filter((cell) => cell.kind === 'notice' && cell.level !== 'info');
  if (warnings.length > 0) overlays.showPage('Warnings', warnings);
  else thread.notify('info', 'This thread has had no warnings or errors.');
}
