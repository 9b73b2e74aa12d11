import { saveConfig } from '../../codex/config.js';
import { trustDialog } from '../../dialogs/trust.js';
import { undecidedFolder } from '../../workspace/trust.js';
import type { CommandContext } from '../commands/context.js';

/**
 * Asks about a folder that Codex has no opinion of. This must come before any thread there:
 * the server would save the folder as trusted and run its MCP commands. False if the user says no.
 */
export async function ensureTrust(
  { workspace, overlays }: Pick<CommandContext, 'workspace' | 'overlays'>,
  folder: string,
): Promise<boolean> {
  const undecided = undecidedFolder(workspace.connection, folder);
  if (!undecided) return true;
  const leave = workspace.threads.some(({ link }) => link !== 'opening') ? 'stay' : 'quit';
  if (!(await overlays.askUnprompted(trustDialog(undecided, leave)))) return false;
  await saveConfig(workspace.client, { [`projects.${JSON.stringify(undecided.root)}.trust_level`]: 'trusted' });
  await workspace.reloadSetup(folder);
  return true;
}
