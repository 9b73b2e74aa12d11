import type { Connection } from '../codex/connection.js';
import type { Opened } from '../codex/replies.js';
import type { CodexFlags } from '../flags.js';
import { flagParams, NEW_THREAD } from './open-params.js';
import { undecidedFolder } from './trust.js';

/**
 * Asks for a session's first thread while the rest of the session's code is still loading.
 * Nothing if the user has to be asked something first.
 */
export async function requestFirstThread(connection: Connection, flags: CodexFlags): Promise<Opened | undefined> {
  const cwd = flags.cwd ?? process.cwd();
  if (connection.server.kind === 'remote' || connection.setup.needsLogin || undecidedFolder(connection, cwd))
    return undefined;
  return connection.client.request('thread/start', { ...flagParams({ flags, connection }, cwd), ...NEW_THREAD });
}
