import type { Notification } from '../codex/notifications.js';
import { readPast } from './past.js';
import { historyFrom } from './thread-from.js';
import type { Workspace } from './workspace.js';

/** Follows a thread that another client has rewound, archived or deleted. Our own commands do that for themselves. */
export function followOtherClients(workspace: Workspace, { method, params }: Notification): void {
  const open = 'threadId' in params && workspace.isShared ? workspace.find(params.threadId) : undefined;
  if (open?.role !== 'main' || open.isRunningCommand) return;
  const thread = workspace.handle(open);
  const reload = async (): Promise<void> => {
    const past = await readPast(workspace, (await thread.request('thread/read', {})).thread);
    thread.dispatch({ type: 'replaceHistory', with: historyFrom(thread.state, past) });
    thread.notify('info', 'This thread was rewound from another window.');
  };
  if (method === 'thread/reverted') thread.inBackground(reload());
  else if (method === 'thread/archived' || method === 'thread/deleted') {
    thread.notify(
      'warning',
      `This thread was ${method.slice('thread/'.length)} from another window. /new starts another.`,
    );
  }
}
