import { anything, list, reader, text } from '../../protocol/fields.js';
import { plural } from '../../view/format.js';
import type { Chat } from '../chat.js';

const readFolders = reader({ data: list });
const readFolder = reader({ hooks: list });
const readHook = reader({ enabled: anything, trustStatus: text });

/** Codex skips a hook that nobody has reviewed, and says nothing. */
export async function warnOfSkippedHooks({ app, server, flags, state }: Chat): Promise<void> {
  if (flags.bypassHookTrust) return;
  const { data } = readFolders(await server.request('hooks/list', { cwds: [state.settings.cwd] }));
  const skipped = data
    .flatMap((folder) => readFolder(folder).hooks.map(readHook))
    .filter(({ enabled, trustStatus }) => enabled !== false && ['untrusted', 'modified'].includes(trustStatus));
  if (skipped.length === 0) return;
  app.notify(
    'warning',
    `Skipping ${plural(skipped.length, 'hook')} for want of review. Run \`codex\`, then /hooks, to review.`,
  );
}
