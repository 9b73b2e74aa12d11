import type { ReactNode } from 'react';
import { DIM, span, YELLOW } from '../src/text/line.js';
import { truncateLine } from '../src/text/truncate.js';
import type { Frame, ViewerPane as Pane } from '../src/ui/frame.js';
import { pinnedQuestionLines } from '../src/view/questions.js';
import { AgentRows } from './AgentRows.js';
import { Gap } from './Gap.js';
import { Rows } from './Rows.js';
import { StatusRow } from './StatusRow.js';

/** The foot of a run that takes no messages: its status, what it waits for, which run it is, and the keys that work. */
export function ViewerPane({ frame, pane }: { readonly frame: Frame; readonly pane: Pane }): ReactNode {
  const { view, height, now } = frame;
  const { run, agents, interruptKey, waitsFor = [], facts, hints } = pane;
  const lines = [
    ...pinnedQuestionLines(run.questions, view),
    ...waitsFor.map((request) => [span(`  ${request}`, YELLOW)]),
    ...[facts, hints].filter((parts) => parts.length > 0).map((parts) => [span(`  ${parts.join(' · ')}`, DIM)]),
  ];
  return (
    <>
      <StatusRow run={run} view={view} now={now} interruptKey={interruptKey} />
      <AgentRows agents={agents} width={view.width} height={height} heading={run.turn ? undefined : ''} />
      <Gap />
      <Rows lines={lines.map((line) => truncateLine(line, view.width))} width={view.width} />
    </>
  );
}
