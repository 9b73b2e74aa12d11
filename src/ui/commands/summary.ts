import { summaryLines } from '../../export/summary.js';
import type { Cell } from '../../run/cells.js';
import { agentWork } from '../../workspace/agent-work.js';
import type { CommandContext } from './context.js';

export async function showSummary({ thread, workspace, ui, waitFor }: CommandContext): Promise<void> {
  const work = await waitFor("Reading the agents' work", agentWork(workspace, thread.state));
  const { history, run, undonePatches } = thread.state;
  const stands = ({ id }: Cell): boolean => !undonePatches.has(id);
  const agents = work.map((agent) => ({ ...agent, cells: agent.cells?.filter(stands) }));
  thread.add({
    kind: 'report',
    lines: summaryLines(history.concat(run.active).filter(stands), run, ui.display.view, agents),
  });
}
