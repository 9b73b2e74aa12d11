// Taking the open threads up again on a new connection.
import { isRefusal } from '../codex/errors.js';
import { openedSettings } from '../thread/settings.js';
import { hasHadTurn, type Thread } from '../thread/thread.js';
import { isLoaded, joinAgents, replayTurn } from './join.js';
import { goalOf, load } from './open.js';
import type { Workspace } from './workspace.js';

/** More turns than this are unlikely to pass while a link is down. */
const TURNS_CAUGHT_UP = 20;

/** A shared server's threads may well be running still, so nothing is said of how their turns ended. */
export function markDisconnected(workspace: Workspace): void {
  for (const { id, link } of workspace.threads) {
    if (link !== 'attached') continue;
    workspace.dispatch(id, workspace.isShared ? { type: 'link', link: 'reconnecting' } : { type: 'serverEnded' });
  }
}

/** False if the thread was never saved, and so went with its server. */
export async function reattach(workspace: Workspace, main: Thread): Promise<boolean> {
  try {
    await catchUp(workspace, main);
  } catch (error) {
    if (isRefusal(error, 'unsaved') || !hasHadTurn(main)) return false;
    throw error;
  }
  for (const agent of workspace.threads.filter(({ role }) => role === 'agent')) {
    if (agent.run.turn)
      await catchUp(workspace, agent).catch(() => workspace.dispatch(agent.id, { type: 'serverEnded' }));
    if (agent.link !== 'watching') workspace.dispatch(agent.id, { type: 'link', link: 'attached' });
  }
  if (workspace.isShared) await joinAgents(workspace, main, 'working');
  return true;
}

function catchUp(workspace: Workspace, thread: Thread): Promise<void> {
  const { client, router } = workspace;
  const { id: threadId, link } = thread;
  const lastNamed = thread.turns.findLast(({ id }) => id !== undefined);
  return router.opening(threadId, async () => {
    const { thread: info } = await client.request('thread/read', { threadId });
    const loads = !isLoaded(info) && thread.role === 'main' && link !== 'watching';
    if (loads) await load(workspace, threadId, thread.settings);
    if (isLoaded(info) || loads) {
      const initialTurnsPage = { limit: TURNS_CAUGHT_UP, itemsView: 'full' } as const;
      const opened = await client.request('thread/resume', { threadId, excludeTurns: true, initialTurnsPage });
      workspace.dispatch(threadId, { type: 'settings', settings: openedSettings(opened) });
      const turns = opened.initialTurnsPage?.data.reverse() ?? [];
      const missedFrom =
        turns.findIndex(({ id }) => id === lastNamed?.id) + (thread.run.turn?.id === undefined ? 1 : 0);
      if (workspace.isShared || thread.run.turn)
        for (const turn of turns.slice(Math.max(0, missedFrom))) replayTurn(workspace, threadId, turn);
    } else workspace.dispatch(threadId, { type: 'events', events: [{ type: 'inputEnded' }] });
    workspace.dispatch(threadId, { type: 'goal', goal: await goalOf(workspace, threadId) });
    if (link !== 'watching') workspace.dispatch(threadId, { type: 'link', link: 'attached' });
  });
}
