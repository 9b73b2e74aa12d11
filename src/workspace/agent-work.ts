import { type AgentWork, readAgents } from '../run-files/agents.js';
import type { Thread } from '../thread/thread.js';
import { descendantsOf } from './agents.js';
import { joinAgents } from './join.js';
import type { Workspace } from './workspace.js';

/** What a thread's agents have done, at any depth and each once: from the server, or else from their rollouts. */
export async function agentWork(workspace: Workspace, thread: Thread): Promise<AgentWork[]> {
  const cells = thread.history.concat(thread.run.active);
  if (workspace.isRemote && cells.some(({ kind }) => kind === 'agent')) await joinAgents(workspace, thread, 'all');
  const open = descendantsOf(workspace, thread.id).map(({ id, agentName = id, history, run }) => {
    return { threadId: id, name: agentName, cells: history.concat(run.active), usage: run.usage, outcome: run.outcome };
  });
  return readAgents(cells, open, thread.id);
}
