import { selectDialog } from '../../dialogs/select.js';
import type { FileChange } from '../../protocol/items.js';
import type { Cell, DiffCell } from '../../run/cells.js';
import { parseGitDiff, treeChanges } from '../../system/git-diff.js';
import { latestTurnCells } from '../../thread/thread.js';
import { agentWork } from '../../workspace/agent-work.js';
import type { CommandContext } from './context.js';

const SCOPES = [
  { label: 'Whole working tree', description: 'Everything since the last commit, and untracked files.', value: 'tree' },
  { label: 'This turn', description: "What Codex's patches changed in the latest turn.", value: 'turn' },
];

/** Asks which changes to show only if the latest turn made any. */
export async function showDiff(context: CommandContext, argument: string): Promise<void> {
  const { thread, workspace, overlays } = context;
  const ofTurn = argument === 'tree' ? [] : await turnPages(context);
  const asks = !argument && ofTurn.length > 0 && !workspace.isRemote;
  const scope = asks ? await overlays.ask(selectDialog({ title: 'Show changes', choices: SCOPES })) : argument;
  if (scope === undefined) return;
  if (scope === 'turn' || (!scope && ofTurn.length > 0)) {
    return ofTurn.length > 0
      ? overlays.showPage('Diff', ofTurn)
      : thread.notify('info', 'No patch was applied in this turn.');
  }
  if (workspace.isRemote) {
    return thread.notify(
      'info',
      'The working tree is on the remote server, so it cannot be shown here.',
      'Try !git diff.',
    );
  }
  const pages = page('Changed in the working tree', await treeChanges(thread.state.settings.cwd));
  if (pages.length > 0) overlays.showPage('Diff', pages);
  else thread.notify('info', 'No changes detected.');
}

/** The thread's own patches, and those that each agent has made since the turn began. */
async function turnPages({ thread, workspace }: CommandContext): Promise<Cell[]> {
  const agents = await agentWork(workspace, thread.state);
  const { turns, undonePatches } = thread.state;
  const { diff, startedAt = 0 } = turns.at(-1) ?? {};
  const stands = ({ id, endedAt = startedAt }: Cell): boolean => endedAt >= startedAt && !undonePatches.has(id);
  const cells = latestTurnCells(thread.state);
  const own = diff && cells.every(stands) ? parseGitDiff(diff) : appliedChanges(cells.filter(stands));
  const ofAgents = agents.flatMap(({ name, cells }): Cell[] => {
    const missing = `What agent ${name} changed is not known, as its rollout is missing.`;
    if (!cells) return [{ kind: 'notice', id: name, level: 'warning', text: missing }];
    return page(`Changed by agent ${name}`, appliedChanges(cells.filter(stands)));
  });
  return [...page('Changed in this turn', own), ...ofAgents];
}

function appliedChanges(cells: readonly Cell[]): FileChange[] {
  return cells.flatMap((cell) => (cell.kind === 'patch' && cell.status === 'completed' ? cell.changes : []));
}

function page(title: string, changes: readonly FileChange[]): DiffCell[] {
  return changes.length > 0 ? [{ kind: 'diff', id: title, title, changes }] : [];
}
