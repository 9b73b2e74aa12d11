import { summaryLines } from '../../export/summary.js';
import { agentWork } from '../../workspace/agent-work.js';
import type { CommandContext } from './context.js';

export async function showSummary({ thread, workspace, ui, waitFor }: CommandContext): Promise<void> {
  const agents = await waitFor("Reading the agents' work", agentWork(workspace, thread.state));
  const { history, run } = thread.state;
  thread.add({ kind: 'report', lines: summaryLines(history.concat(run.active), run, ui.display.view, agents) });
}
