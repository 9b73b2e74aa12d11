import { runListDialog } from '../../dialogs/run-list.js';
import { runRows } from '../../dialogs/run-rows.js';
import { printLines } from '../../export/log.js';
import { guardWorkflowCommands } from '../../export/workflow-commands.js';
import { listRollouts } from '../../run-files/rollouts.js';
import { RunCatalog } from '../../run-files/run-catalog.js';
import { summarizeRun } from '../../run-files/run-summary.js';
import { DIM, span } from '../../text/line.js';
import { truncateLine } from '../../text/truncate.js';
import { hasScreen, write } from '../process.js';
import { logView } from './print.js';

const PRINTED_RUNS = 20;

/** Lets the user pick a run and gives its path. Without a terminal it prints the newest runs instead. */
export async function listRuns(): Promise<string | undefined> {
  if (hasScreen()) {
    const catalog = new RunCatalog();
    const { pickOnScreen } = await import('../../../components/screens.js');
    return pickOnScreen(runListDialog(catalog, Date.now), (redraw) => catalog.subscribe(redraw));
  }
  const view = logView({});
  for (const file of listRollouts().slice(0, PRINTED_RUNS)) {
    const rows = runRows({ file, summary: await summarizeRun(file) }, Date.now(), view);
    const lines = [...rows.map((row) => truncateLine(row, view.width)), [span(file.path, DIM)]];
    const text = `${printLines(lines, view)}\n\n`;
    if (!(await write(guardWorkflowCommands(text, process.env)))) break;
  }
  return undefined;
}
