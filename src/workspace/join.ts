// Joining a thread that the server already has loaded, perhaps in mid-turn. Joining changes nothing in it.
import type { SettingsChange } from '../codex/params.js';
import type { ThreadInfo, Turn } from '../codex/schemas.js';
import { UserError } from '../errors.js';
import type { CodexFlags } from '../flags.js';
import type { CommandCell } from '../run/cells.js';
import { NO_OUTPUT } from '../run/output.js';
import type { Thread } from '../thread/thread.js';
import { agentFacts } from './agents.js';
import { addOpened, goalOf } from './open.js';
import { permissionParams } from './open-params.js';
import { readPast } from './past.js';
import { awaitedItems, replayOf } from './replay.js';
import { profileOf } from './sandbox.js';
import { threadFrom } from './thread-from.js';
import type { ThreadHandle } from './thread-handle.js';
import type { Workspace } from './workspace.js';

export function isLoaded({ status }: ThreadInfo): boolean {
  return status.type !== 'notLoaded';
}

/** Live messages wait while the turn so far is loaded. Whatever the two have in common is then told apart by its id. */
export function joinThread(workspace: Workspace, threadId: string, known: Partial<Thread> = {}): Promise<ThreadHandle> {
  const { client, router } = workspace;
  return router.opening(threadId, async () => {
    const initialTurnsPage = { limit: 1, itemsView: 'full' } as const;
    const opened = await client.request('thread/resume', { threadId, excludeTurns: true, initialTurnsPage });
    const [turn] = opened.initialTurnsPage?.data ?? [];
    const running = turn?.status === 'inProgress' ? turn : undefined;
    const [past, goal, listed] = await Promise.all([
      readPast(workspace, opened.thread, running ? { before: running.id } : { after: turn?.id }),
      goalOf(workspace, threadId),
      backgroundTerminals(workspace, threadId),
    ]);
    // The list is newer than the turn, and has every running command, whether or not the model waits for it.
    const awaited = awaitedItems(turn, router.heldFor(threadId));
    const terminals = listed.filter(({ id }) => !awaited.has(id));
    const { state } = addOpened(workspace, opened, past, { goal, ...known });
    const thread = workspace.add({ ...state, run: { ...state.run, terminals } });
    if (running) replayTurn(workspace, threadId, running);
    return thread;
  });
}

export function replayTurn({ router }: Workspace, threadId: string, turn: Turn): void {
  for (const { message, at } of replayOf(threadId, turn)) router.deliver(threadId, message, at);
}

/** A client hears of no agent that was started before it came. This opens them: all, or those at work. */
export async function joinAgents(workspace: Workspace, owner: Thread, which: 'all' | 'working'): Promise<void> {
  const filter = { ancestorThreadId: owner.id, modelProviders: [], useStateDbOnly: true };
  const listed = await workspace.client.list('thread/list', { ...filter, sourceKinds: ['subAgentThreadSpawn'] });
  const agents = new Map(listed.map((info) => [info.id, { info, facts: agentFacts(info) }]));
  const link = owner.link === 'watching' ? 'watching' : 'attached';

  /** An agent's parent is opened first, whether or not it is at work. */
  async function open(id: string): Promise<boolean> {
    const { info, facts } = agents.get(id) ?? {};
    if (workspace.find(id) || !info || !facts) return workspace.find(id) !== undefined;
    if (!(await open(facts.parentId))) return false;
    if (isLoaded(info)) await joinThread(workspace, id, { ...facts, link });
    else {
      const past = await readPast(workspace, info);
      const settings = { ...owner.settings, cwd: info.cwd };
      if (!workspace.find(id)) workspace.add(threadFrom(workspace, info, past, { ...facts, link, settings }));
    }
    return true;
  }

  for (const { id, status } of listed.reverse()) if (which === 'all' || status.type === 'active') await open(id);
}

/** The server ignores a flag for a thread that it has loaded, so each is sent as a change, or refused by name. */
export function changeForFlags(flags: CodexFlags, { status }: ThreadInfo): SettingsChange | undefined {
  const { sandbox, approvalPolicy, approvalsReviewer } = permissionParams(flags);
  const forNextTurn = {
    '--dangerously-bypass-approvals-and-sandbox': flags.bypassApprovalsAndSandbox,
    '--approve-for-me': flags.approveForMe,
    '--sandbox': flags.sandbox,
    '--ask-for-approval': flags.approval,
    '--cd': flags.cwd,
  };
  const refuse = (given: Record<string, unknown>, why: string): void => {
    const name = Object.keys(given).find((flag) => given[flag]);
    if (name)
      throw new UserError(`${name} cannot be applied to this thread, ${why} Join it without the flag, or fork it.`);
  };
  refuse({ '--add-dir': flags.addDirs.length > 0, '--search': flags.search }, 'which the shared server has open.');
  if (status.type === 'active') refuse(forNextTurn, 'which is in the middle of a turn.');
  const { model, effort, cwd } = flags;
  const change = { model, effort, cwd, permissions: sandbox && profileOf(sandbox), approvalPolicy, approvalsReviewer };
  return Object.values(change).some(Boolean) ? change : undefined;
}

async function backgroundTerminals({ client }: Workspace, threadId: string): Promise<CommandCell[]> {
  const running = await client.list('thread/backgroundTerminals/list', { threadId });
  return running.map(({ itemId: id, command, processId }) => {
    return { kind: 'command', id, status: 'background', command, processId, actions: [], output: NO_OUTPUT };
  });
}
