import type { ThreadInfo } from '../codex/schemas.js';
import type { HeaderCell } from '../run/cells.js';
import { EMPTY_RUN } from '../run/run.js';
import type { Past } from '../thread/restore.js';
import { createThread, type Thread } from '../thread/thread.js';
import type { Workspace } from './workspace.js';

/** The thread that Codex has described, with what it did before. A main thread's history begins with its header. */
export function threadFrom(
  { setup, isRemote }: Workspace,
  info: ThreadInfo,
  past: Past,
  known: Partial<Thread> & Pick<Thread, 'settings'>,
): Thread {
  const { model, effort, cwd } = known.settings;
  const session = { threadId: info.id, name: info.name, model, effort, cwd, codexVersion: setup.codexVersion };
  const { usage, outcome, questions } = past.run;
  const { serial, agentNames } = past.run.memory;
  const thread = createThread({
    id: info.id,
    openedAt: Date.now(),
    rollout: isRemote ? undefined : info.path,
    // Cells that we make must not take the ids of restored ones.
    run: { ...EMPTY_RUN, session, usage, outcome, questions, memory: { ...EMPTY_RUN.memory, serial, agentNames } },
    ...known,
  });
  return { ...thread, ...historyFrom(thread, past) };
}

export function historyFrom(thread: Thread, { cells, turns }: Past): Pick<Thread, 'history' | 'turns'> {
  const header = thread.role === 'main' ? [headerCell(thread)] : [];
  return {
    history: [...header, ...cells],
    turns: turns.map((turn) => ({ ...turn, firstCell: turn.firstCell + header.length })),
  };
}

export function headerCell({ run, settings, link }: Thread): HeaderCell {
  const unrestricted = settings.approvalPolicy === 'never' && settings.sandboxPolicy?.type === 'dangerFullAccess';
  return { kind: 'header', id: 'header', session: run.session, unrestricted, readOnly: link === 'watching' };
}
