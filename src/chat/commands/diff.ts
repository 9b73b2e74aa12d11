import { showPage } from '../../app/overlays.js';
import { selectDialog } from '../../dialogs/select.js';
import { parseGitDiff, treeChanges } from '../../system/git-diff.js';
import type { Chat } from '../chat.js';

const SCOPES = [
  { label: 'Whole working tree', description: 'Everything since the last commit, and untracked files.', value: 'tree' },
  { label: 'This turn', description: "What Codex's patches changed in the latest turn.", value: 'turn' },
];

/** Asks which changes to show only if the latest turn made any. */
export async function showDiff(chat: Chat, argument: string): Promise<void> {
  const { app } = chat;
  const asks = !argument && chat.state.turnDiff !== '';
  const scope = asks ? await app.ask(selectDialog({ title: 'Show changes', choices: SCOPES })) : argument;
  if (scope === undefined) return;
  const { turnDiff, settings } = chat.state;
  const changes = scope === 'turn' ? parseGitDiff(turnDiff) : await treeChanges(settings.cwd);
  const title = scope === 'turn' ? 'Changed in this turn' : 'Changed in the working tree';
  if (changes.length > 0) showPage(app, 'Diff', [{ kind: 'diff', id: 'diff', title, changes }]);
  else app.notify('info', scope === 'turn' ? 'No patch was applied in this turn.' : 'No changes detected.');
}
