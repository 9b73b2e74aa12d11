// Sub-agents: threads that a thread of ours started, at any depth.
import type { ServerMessage } from '../codex/notifications.js';
import type { ThreadInfo } from '../codex/schemas.js';
import { anything, maybeText, reader } from '../protocol/fields.js';
import type { ThreadAction } from '../thread/actions.js';
import { NO_PAST } from '../thread/restore.js';
import type { Thread } from '../thread/thread.js';
import { readPast } from './past.js';
import { threadFrom } from './thread-from.js';
import type { Workspace } from './workspace.js';

const readSource = reader({ subAgent: anything, subagent: anything });
const readKind = reader({ thread_spawn: anything });
const readSpawn = reader({ parent_thread_id: maybeText, agent_path: maybeText });
const readTurnParams = reader({ turn: anything, turnId: maybeText });
const readTurn = reader({ id: maybeText });

/** A thread's agents, and theirs, parents first. */
export function descendantsOf(workspace: Workspace, threadId: string): Thread[] {
  return workspace.threads
    .filter(({ role, parentId }) => role === 'agent' && parentId === threadId)
    .flatMap((agent) => [agent, ...descendantsOf(workspace, agent.id)]);
}

/** The thread that the user talks to, for an agent at any depth. */
export function ownerOf(workspace: Workspace, thread: Thread): Thread {
  const parent = thread.role === 'agent' ? workspace.find(thread.parentId ?? '') : undefined;
  return parent ? ownerOf(workspace, parent) : thread;
}

/** Who started a thread, and what it is called, if it is an agent. */
export function agentFacts(info: ThreadInfo): { role: 'agent'; parentId: string; agentName: string } | undefined {
  const { subAgent, subagent } = readSource(info.source);
  const { parent_thread_id: parentId, agent_path: path } = readSpawn(readKind(subAgent ?? subagent).thread_spawn);
  // An id begins with its time, which a parent and its agents share.
  const agentName = path?.replace(/^\/root\//, '') ?? info.agentNickname ?? `agent ${info.id.slice(-6)}`;
  return parentId === undefined ? undefined : { role: 'agent', parentId, agentName };
}

/** Opens a thread that has begun to send `messages`, if it is an agent of one of ours. */
export async function adoptAgent(
  workspace: Workspace,
  threadId: string,
  messages: readonly ServerMessage[],
): Promise<void> {
  const { thread: info } = await workspace.client.request('thread/read', { threadId });
  const facts = agentFacts(info);
  const parent = facts && workspace.find(facts.parentId);
  if (!parent) {
    if (facts && workspace.isShared) workspace.client.request('thread/unsubscribe', { threadId }).catch(() => {});
    return;
  }
  const turnId = messages.map(turnIdOf).find(Boolean);
  const hasPast = turnId !== undefined && info.createdAt < Math.floor(parent.openedAt / 1000);
  const past = hasPast ? await readPast(workspace, info, { before: turnId }) : NO_PAST;
  const link = parent.link === 'watching' ? 'watching' : 'attached';
  workspace.add(threadFrom(workspace, info, past, { ...facts, link, settings: { ...parent.settings, cwd: info.cwd } }));
}

/** An agent's cells stay its own, but what went wrong in it, and what the user decided for it, show where the user is. */
export function reportToMainThread(workspace: Workspace, agent: Thread, before: Thread, action: ThreadAction): void {
  const owner = workspace.handle(ownerOf(workspace, agent));
  if (owner.id === agent.id) return;
  const name = agent.agentName;
  if (action.type === 'decide' && action.decision.cell && agent.requests.length < before.requests.length) {
    owner.add(action.decision.cell);
  } else if (action.type === 'denied') {
    const { subject, rationale } = action.denial;
    owner.notify('warning', `Automatic review refused ${name}: ${subject}`, rationale);
  } else if (before.run.turn && !agent.run.turn && agent.run.outcome === 'interrupted') {
    owner.notify('info', `Agent ${name} was stopped.`);
  } else if (agent.history !== before.history) {
    for (const cell of agent.history.slice(before.history.length)) {
      if (cell.kind === 'notice' && cell.level === 'error') owner.notify('error', `Agent ${name}: ${cell.text}`);
    }
  }
}

function turnIdOf({ params }: ServerMessage): string | undefined {
  const { turn, turnId } = readTurnParams(params);
  return turnId ?? readTurn(turn).id;
}
