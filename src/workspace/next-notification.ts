import type { NotificationName, NotificationParams } from '../codex/notifications.js';
import type { Workspace } from './workspace.js';

export function nextNotification<Name extends NotificationName>(
  workspace: Workspace,
  method: Name,
  matches: (params: NotificationParams<Name>) => boolean,
): Promise<NotificationParams<Name>> {
  return new Promise((resolve) => {
    const stop = workspace.onNotification((notification) => {
      const params = notification.params as NotificationParams<Name>;
      if (notification.method !== method || !matches(params)) return;
      stop();
      resolve(params);
    });
  });
}
