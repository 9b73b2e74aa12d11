import { isRefusal } from '../../codex/errors.js';
import type { ThreadInfo, Turn } from '../../codex/schemas.js';
import type { Dialog } from '../../dialogs/dialog.js';
import { selectDialog } from '../../dialogs/select.js';
import { insertText } from '../../input/composer/draft.js';
import { isEmpty, type Message } from '../../input/composer/state.js';
import { appServerItem } from '../../protocol/app-server/items.js';
import { isBusy } from '../../thread/thread.js';
import { firstLine } from '../../view/rows.js';
import { forkThread } from '../../workspace/open.js';
import { latestTurns, readPast } from '../../workspace/past.js';
import { historyFrom } from '../../workspace/thread-from.js';
import type { CommandContext } from './context.js';

/** A turn that began with a message, and how many turns there are from it to the end. */
interface Earlier {
  readonly turnId: string;
  readonly message: Message;
  readonly depth: number;
}

const LONGEST_LABEL = 500;

/** Rewinds the thread to just before a message that the user picks, and puts that message in the composer. */
export async function editEarlierMessage(context: CommandContext): Promise<void> {
  const { thread, workspace, overlays } = context;
  // Codex's own list is used, as the screen may show messages that never reached it.
  const earlier = (await latestTurns(workspace, thread.id, 'summary')).flatMap((turn, index) =>
    messagesIn(turn)
      .slice(0, 1)
      .map((message) => ({ turnId: turn.id, message, depth: index + 1 })),
  );
  if (earlier.length === 0 || isBusy(thread.state) || !isEmpty(thread.state.draft) || overlays.hasDialog) return;
  const choices = earlier
    .reverse()
    .map((value) => ({ label: firstLine(value.message.text.slice(0, LONGEST_LABEL)), value }));
  const subtitle = 'It and all that follows leave the conversation. You can then undo their patches too.';
  const picker = selectDialog({
    title: 'Edit an earlier message',
    subtitle,
    choices,
    initial: choices.length - 1,
    brief: true,
  });
  const type = (text: string): void =>
    thread.dispatch({ type: 'editDraft', draft: insertText(thread.state.draft, text) });
  const picked = await overlays.ask(untilTyping(picker, type));
  if (picked) await thread.holdingMessages(() => rewind(context, picked));
}

/** Whoever types has pressed Esc once too often, and their Enter is for the new message. */
function untilTyping<Value>(dialog: Dialog<Value>, type: (text: string) => void): Dialog<Value | undefined> {
  return {
    rows: (context) => dialog.rows(context),
    handle(input, context) {
      if (input.text !== undefined) type(input.text);
      const outcome = input.text === undefined ? dialog.handle(input, context) : { result: undefined };
      return 'result' in outcome ? outcome : untilTyping(outcome, type);
    },
  };
}

async function rewind(context: CommandContext, earlier: Earlier): Promise<void> {
  const { thread, workspace, focus, ui } = context;
  const { offerUndo, carryOut } = await import('./undo.js');
  const undo = await offerUndo(context, earlier.turnId);
  try {
    const past = await readPast(workspace, await dropTurns(context, earlier));
    ui.finishPrinting();
    thread.dispatch({ type: 'replaceHistory', with: historyFrom(thread.state, past) });
  } catch (error) {
    // A thread that an older release saved can only be forked.
    if (!isRefusal(error, 'notPaginated')) throw error;
    const { thread: info } = await thread.request('thread/read', {});
    focus.replaceMain(await forkThread(workspace, info, thread.state.settings, earlier.turnId));
  }
  focus.main.dispatch({ type: 'returnToDraft', messages: [earlier.message] });
  focus.main.notify('info', 'Rewound to an earlier message.', undo ? undefined : 'Files were not restored.');
  if (undo) carryOut({ thread: focus.main, ui }, undo);
}

async function dropTurns({ thread, workspace }: CommandContext, { turnId, depth }: Earlier): Promise<ThreadInfo> {
  try {
    return (await thread.request('thread/revert', { beforeTurnId: turnId })).thread;
  } catch (error) {
    if (!isRefusal(error, 'unknownMethod')) throw error;
    // Older releases count the user's messages, steers included, though they call them turns.
    const dropped = (await latestTurns(workspace, thread.id, 'full')).slice(0, depth).flatMap(messagesIn);
    return (await thread.request('thread/rollback', { numTurns: dropped.length })).thread;
  }
}

/** A skill that a message names is found again from its `$name` when the message is sent. */
function messagesIn({ items }: Turn): Message[] {
  return items.flatMap((raw) => {
    const item = appServerItem(raw, true);
    return item?.kind === 'user'
      ? [{ kind: 'prompt' as const, text: item.text, images: item.images ?? [], skills: [] }]
      : [];
  });
}
