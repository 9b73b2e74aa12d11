import { selectDialog } from '../../dialogs/select.js';
import { hasHadTurn } from '../../thread/thread.js';
import { releaseThread } from '../../workspace/stop.js';
import type { CommandContext } from './context.js';
import { emptyThreadLike } from './thread.js';

const WORDS = {
  archive: {
    title: 'Archive this session?',
    effect: 'It leaves the list of sessions, and its agents stop.',
    done: 'Archived',
  },
  delete: {
    title: 'Delete this session?',
    effect: 'Its sub-agents are deleted too. This cannot be undone.',
    done: 'Deleted',
  },
};

/** Archives or deletes the thread, and carries on in an empty one. */
export async function putAway(context: CommandContext, how: keyof typeof WORDS): Promise<void> {
  const { thread, workspace, overlays, focus } = context;
  if (!hasHadTurn(thread.state)) return thread.notify('info', `There is nothing to ${how} before the first turn.`);
  const { title, effect, done } = WORDS[how];
  const subtitle = workspace.isShared ? `${effect} Any other client that has it open loses it too.` : effect;
  const choices = [
    { label: 'No, keep it', value: false },
    { label: `Yes, ${how} it`, value: true, lasting: true },
  ];
  if (!(await overlays.ask(selectDialog({ title, subtitle, choices })))) return;
  const next = await emptyThreadLike(context);
  try {
    await thread.request(`thread/${how}`, {});
  } catch (error) {
    await releaseThread(workspace, next.id);
    throw error;
  }
  // Closed first, or the session would say how to resume it.
  await focus.closeMain();
  focus.replaceMain(next);
  const hint = how === 'archive' ? `To bring it back, run \`codex unarchive ${thread.id}\`.` : undefined;
  next.notify('info', `${done} the session ${thread.state.run.session.name ?? thread.id}.`, hint);
}
