import { type ReactNode, useMemo } from 'react';
import type { Frame } from '../src/app/state.js';
import type { ChatState } from '../src/chat/chat.js';
import { keyHint } from '../src/input/keymap.js';
import { pendingLines } from '../src/view/pending.js';
import { Composer } from './Composer.js';
import { Gap } from './Gap.js';
import { Rows } from './Rows.js';
import { StatusRow } from './StatusRow.js';

/** The foot of a session: the status row, the messages that wait, and the composer. */
export function ChatPane({ frame, chat }: { readonly frame: Frame; readonly chat: ChatState }): ReactNode {
  const { run, view, now, keymap } = frame;
  const { steers, queued } = chat;
  const interruptKey = keyHint(keymap, 'chat', 'interrupt_turn');
  const editKey = keyHint(keymap, 'chat', 'edit_queued_message');
  const pending = useMemo(() => {
    const texts = { steers: steers.map(({ message }) => message.text), queued: queued.map(({ text }) => text) };
    return pendingLines({ ...texts, interruptKey, editKey }, view);
  }, [steers, queued, interruptKey, editKey, view]);
  return (
    <>
      <StatusRow run={run} view={view} now={now} interruptKey={interruptKey} terminalHints />
      <Gap />
      {pending.length > 0 && <Rows lines={pending} width={view.width} yields="next" />}
      <Composer frame={frame} chat={chat} />
    </>
  );
}
