import { selectDialog } from '../../dialogs/select.js';
import { isWorking, stopThread } from '../../workspace/stop.js';
import type { CommandContext } from './context.js';

const CHOICES = [
  { label: 'Leave it running', description: 'Come back to it later, from this window or another.', value: 'leave' },
  { label: 'Stop it', description: 'Interrupt the turn, its agents and its commands.', value: 'stop' },
];

/** On a shared server work goes on without us, so the user says whether it should. */
export async function quit({ workspace, overlays, ui, focus }: CommandContext): Promise<void> {
  const owned = (): typeof workspace.threads => workspace.threads.filter(({ role }) => role !== 'side');
  const working = owned().filter((thread) => isWorking(thread) && !thread.run.turn?.interrupting);
  if (workspace.isShared && workspace.client.isOpen && working.length > 0) {
    const choice = await overlays.ask(
      selectDialog({ title: 'Codex is still working', choices: CHOICES, leave: 'stay' }),
    );
    if (choice === undefined) return;
    if (choice === 'stop') {
      const stopped = await Promise.all(owned().map((thread) => stopThread(workspace, thread)));
      if (stopped.includes(false)) focus.main.notify('warning', 'Codex has not confirmed that it stopped.');
      else await workspace.until(() => !owned().some(isWorking), AbortSignal.timeout(1000));
    }
  }
  ui.lifetime.end();
}
