import { type ReactNode, useMemo } from 'react';
import { keyHint } from '../src/input/keymap.js';
import { readable } from '../src/thread/change.js';
import type { Frame, ComposerPane as Pane } from '../src/ui/frame.js';
import { pendingLines } from '../src/view/pending.js';
import { pinnedQuestionLines } from '../src/view/questions.js';
import { joinBlocks } from '../src/view/rows.js';
import { AgentRows } from './AgentRows.js';
import { Composer } from './Composer.js';
import { Footer } from './Footer.js';
import { Gap } from './Gap.js';
import { Rows } from './Rows.js';
import { StatusRow } from './StatusRow.js';

/** The foot of a conversation: the status row, the agents at work, what waits to be sent or answered, and the composer. */
export function ComposerPane({ frame, pane }: { readonly frame: Frame; readonly pane: Pane }): ReactNode {
  const { view, height, now, keymap, shown } = frame;
  const { run, agents, interruptKey, context, footer } = pane;
  const { steers, queued, draft } = shown;
  const { questions } = shown.run;
  const editKey = keyHint(keymap, 'chat', 'edit_queued_message');
  const waiting = useMemo(() => {
    const texts = {
      steers: steers.map(({ message }) => readable(message).text),
      queued: queued.map(({ message }) => readable(message).text),
    };
    // While there is a question, the key answers it.
    const pending = pendingLines({ ...texts, interruptKey, editKey: questions.length > 0 ? undefined : editKey }, view);
    return joinBlocks([pinnedQuestionLines(questions, view, editKey), pending]);
  }, [steers, queued, questions, interruptKey, editKey, view]);
  const isTurnRunning = run.turn !== undefined;
  const heading = run.turn && !run.turn.answering ? undefined : ' · /subagents to view · /stop to stop';
  // The footer has a row, and so has the status.
  const maxRows = Math.max(1, height - (isTurnRunning ? 2 : 1));
  return (
    <>
      <StatusRow run={run} view={view} now={now} interruptKey={interruptKey} terminalHints />
      <AgentRows agents={agents} width={view.width} height={height} heading={heading} />
      <Gap />
      {waiting.length > 0 && <Rows lines={waiting} width={view.width} yields="next" />}
      <Composer {...{ draft, context, view, maxRows, isTurnRunning }} footer={<Footer {...footer} view={view} />} />
    </>
  );
}
