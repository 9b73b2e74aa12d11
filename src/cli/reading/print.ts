import { homedir } from 'node:os';
import { createPrinter, type PrinterOptions } from '../../export/printer.js';
import type { Event, Usage } from '../../protocol/event.js';
import type { Cell } from '../../run/cells.js';
import { EMPTY_RUN } from '../../run/run.js';
import { updateAll } from '../../run/update.js';
import { agentParts } from '../../run-files/agents.js';
import type { Source } from '../../run-files/source.js';
import { streamOrigin } from '../../run-files/stream-origin.js';
import { colorDepth } from '../../terminal/color-depth.js';
import { featuresOf } from '../../terminal/features.js';
import { DEFAULT_VIEW, type ViewContext } from '../../view/context.js';
import { EXIT_CODES, exitCodeOf } from '../exit-code.js';
import { displayFlags, type Options } from '../options.js';
import { onStopSignal, write } from '../process.js';
import type { Following } from './present.js';
import { createProgressLine } from './progress-line.js';

/** Prints each cell once, as it settles, and then the verdict. It closes the source and gives the exit code. */
export async function printRun(source: Source, options: Options, following?: Following): Promise<number> {
  const printer = createPrinter(printerOptions(options));
  const agentCalls: Cell[] = [];
  const progress = createProgressLine(source);
  let run = EMPTY_RUN;
  let firstUsage: Usage | undefined;
  // A signal is the only way to leave a followed file.
  if (following) onStopSignal(source.close);
  const advance = (events: readonly Event[]): string => {
    printer.events(events);
    const step = updateAll(run, events);
    run = step.run;
    for (const cell of step.committed) if (cell.kind === 'agent') agentCalls.push(cell);
    firstUsage ??= events.find((event) => event.type === 'usage')?.usage;
    return printer.cells(step.committed, run.session.cwd);
  };
  try {
    for await (const events of source.events) {
      const text = advance(events);
      if (text !== '') progress.makeWay();
      // The reader has what it wanted. A run that we started does not go on unseen.
      if (text !== '' && !(await write(text))) return source.interrupt && run.turn ? EXIT_CODES.interrupted : 0;
      progress.update();
    }
  } finally {
    progress.clear();
    await source.close();
  }
  // What is still going in a followed file has not lost its end: we only stopped looking.
  const closing = following ? printer.cells(run.active) : advance([{ type: 'inputEnded' }]);
  await write(closing);
  for await (const part of agentParts(agentCalls, [], run.session.threadId)) await write(printer.agent(part));
  const origin = options.summary || options.format === 'json' ? await streamOrigin(run.session, firstUsage) : undefined;
  const session = { ...origin?.session, ...run.session };
  await write(printer.end({ ...run, session }, origin?.prompt));
  return exitCodeOf(run);
}

function printerOptions(options: Options): PrinterOptions {
  const { format = 'text', summary = false, uncut } = options;
  // Cells on a terminal are for the person who ran them.
  const keepSecrets = options.keepSecrets || (format === 'text' && !summary && process.stdout.isTTY);
  const fitsJobSummary = format === 'markdown' && !uncut;
  const hyperlinks = process.stdout.isTTY && featuresOf(process.env).hyperlinks;
  // A copy is quicker to read, which is done for every cell.
  return { format, summary, keepSecrets, fitsJobSummary, hyperlinks, view: logView(options), env: { ...process.env } };
}

export function logView(options: Options): ViewContext {
  const columns = process.stdout.columns || Math.floor(Number(process.env.COLUMNS));
  return {
    ...DEFAULT_VIEW,
    ...displayFlags(options),
    width: columns > 0 && Number.isFinite(columns) ? columns : DEFAULT_VIEW.width,
    theme: { depth: colorDepth(process.stdout, process.env) },
    cwd: process.cwd(),
    home: homedir(),
  };
}
