import { UserError } from '../errors.js';
import type { Event, SessionInfo, TurnOutcome, Usage } from '../protocol/event.js';
import type { Cell } from '../run/cells.js';
import { EMPTY_RUN } from '../run/run.js';
import { updateAll } from '../run/update.js';
import { readRun } from './file.js';
import { createRolloutFinder } from './rollouts.js';
import { addUsage } from './usage.js';

/** What one sub-agent did, without the history that it inherited. */
export interface AgentWork {
  readonly threadId: string;
  readonly name: string;
  /** Absent if its rollout is missing or cannot be read. */
  readonly cells?: readonly Cell[];
  readonly usage?: Usage;
  /** Of its last turn. */
  readonly outcome?: TurnOutcome;
}

/** A thread that some agent's cells speak of. Unless it was spawned there, it may be a parent or a sibling. */
interface Mention {
  readonly threadId: string;
  readonly name?: string;
  readonly spawned: boolean;
  readonly parent: { readonly threadId?: string; readonly name?: string };
}

const TIME_ORDERED_ID = /^[0-9a-f]{8}-[0-9a-f]{4}-7/;

/** Every sub-agent under a thread, at any depth and each once: those that are `known`, and the rest from rollouts. */
export async function readAgents(
  cells: readonly Cell[],
  known: readonly AgentWork[] = [],
  threadId?: string,
): Promise<AgentWork[]> {
  const agents = new Map<string, AgentWork & { readonly cells?: Cell[] }>();
  for await (const part of agentParts(cells, known, threadId)) {
    const all = agents.get(part.threadId)?.cells ?? [];
    for (const cell of part.cells ?? []) all.push(cell);
    agents.set(part.threadId, { ...part, cells: part.cells && all });
  }
  return [...agents.values()];
}

/** As `readAgents`, in bounded memory: an agent comes in parts, each with its next cells and its usage so far. */
export async function* agentParts(
  cells: readonly Cell[],
  known: readonly AgentWork[] = [],
  threadId?: string,
): AsyncGenerator<AgentWork> {
  const findRollout = createRolloutFinder();
  const seen = new Set([threadId]);
  const queue = mentionsIn(cells, { threadId });
  for (const agent of known) {
    if (agent.cells) {
      seen.add(agent.threadId);
      queue.push(...mentionsIn(agent.cells, agent));
      yield agent;
    } else queue.unshift({ ...agent, spawned: true, parent: {} });
  }
  for (const mention of queue) {
    if (seen.has(mention.threadId)) continue;
    for await (const part of partsOf(mention, findRollout(mention.threadId))) {
      seen.add(part.threadId);
      queue.push(...mentionsIn(part.cells ?? [], part));
      yield part;
    }
  }
}

function mentionsIn(cells: readonly Cell[], { threadId, name }: Mention['parent']): Mention[] {
  return cells.flatMap((cell) => {
    if (cell.kind !== 'agent') return [];
    const spawned = cell.tool === 'spawnAgent' && cell.status !== 'failed';
    return cell.agents.map((agent) => ({ ...agent, spawned, parent: { threadId, name } }));
  });
}

async function* partsOf(mention: Mention, path: string | undefined): AsyncGenerator<AgentWork> {
  const { threadId, spawned, parent } = mention;
  let run = EMPTY_RUN;
  try {
    if (path !== undefined) {
      for await (const events of ownEvents(readRun(path), threadId)) {
        const step = updateAll(run, events);
        run = step.run;
        const { parentThreadId } = run.session;
        if (!spawned && (parentThreadId === undefined || parentThreadId !== parent.threadId)) return;
        const { usage, outcome } = run;
        yield { threadId, name: nameOf(mention, run.session), cells: step.committed, usage, outcome };
      }
      return;
    }
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
  if (spawned) yield { threadId, name: nameOf(mention, run.session) };
}

/** `scout/deep` is the agent `deep` that `scout` started. */
function nameOf({ threadId, name, parent }: Mention, { agentName }: SessionInfo): string {
  const own = agentName ?? (name ?? threadId).replace(/^.*\//, '');
  return parent.name === undefined ? own : `${parent.name}/${own}`;
}

/**
 * Older releases copy a parent's turns and token count into a forked agent's rollout with no mark. Ids start with
 * their time, so a turn that is older than the thread is such a copy.
 */
async function* ownEvents(batches: AsyncIterable<Event[]>, threadId: string): AsyncGenerator<Event[]> {
  const timeOf = (id = ''): string | undefined => (TIME_ORDERED_ID.test(id) ? id.slice(0, 13) : undefined);
  const bornAt = timeOf(threadId) ?? '';
  let isInherited = false;
  let inheritedUsage: Usage | undefined;
  for await (const events of batches) {
    yield events.flatMap((event): Event[] => {
      if (event.type === 'turnStarted') isInherited = (timeOf(event.turnId) ?? bornAt) < bornAt;
      if (event.type !== 'usage') return isInherited && event.type !== 'session' ? [] : [event];
      if (isInherited) inheritedUsage = event.usage;
      else if (event.usage.input < (inheritedUsage?.input ?? 0)) inheritedUsage = undefined;
      return isInherited ? [] : [{ ...event, usage: addUsage(event.usage, inheritedUsage, -1) }];
    });
  }
}
