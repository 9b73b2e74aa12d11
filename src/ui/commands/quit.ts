import { selectDialog } from '../../dialogs/select.js';
import type { Thread } from '../../thread/thread.js';
import { isWorking, stopThread } from '../../workspace/stop.js';
import type { CommandContext } from './context.js';

const STOP_TIMEOUT_MS = 1000;
const LEAVE = {
  label: 'Leave it running',
  description: 'Come back to it later, from this window or another.',
  value: 'leave',
};
const STOP = { label: 'Stop it', description: 'Interrupt the turn, its agents and its commands.', value: 'stop' };
const STAY = { label: 'Stay', description: 'A private server ends with this session.', value: undefined };

/** Leaves the thread: for the board if the session began there, and otherwise for the shell. */
export async function leave(context: CommandContext): Promise<void> {
  if (context.board.isHome) await context.focus.closeMain().then(() => context.board.show());
  else await quit(context);
}

/** On a shared server work can go on without us, so the user says whether it should. */
export async function quit({ workspace, overlays, ui, focus }: CommandContext): Promise<void> {
  const owned = (): Thread[] => workspace.threads.filter(({ role }) => role !== 'side');
  // On a private server, quitting is known to stop the work that is on screen.
  const isUnseen = ({ id }: Thread): boolean => workspace.isShared || !focus.family.some((each) => each.id === id);
  const working = owned().filter((thread) => isWorking(thread) && !thread.run.turn?.interrupting && isUnseen(thread));
  if (working.length > 0 && workspace.client.isOpen) {
    const choices = workspace.isShared ? [LEAVE, STOP] : [STAY, STOP];
    const choice = await overlays.ask(
      selectDialog<string | undefined>({ title: 'Codex is still working', choices, leave: 'stay' }),
    );
    if (choice === undefined) return;
    if (choice === 'stop') {
      const stopped = await Promise.all(owned().map((thread) => stopThread(workspace, thread)));
      if (stopped.includes(false)) focus.main.notify('warning', 'Codex has not confirmed that it stopped.');
      else await workspace.until(() => !owned().some(isWorking), AbortSignal.timeout(STOP_TIMEOUT_MS));
    }
  }
  ui.lifetime.end();
}
