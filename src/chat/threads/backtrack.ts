import type { Dialog } from '../../dialogs/dialog.js';
import { selectDialog } from '../../dialogs/select.js';
import { messageOf } from '../../errors.js';
import { insertText } from '../../input/composer/draft.js';
import { isEmpty, type Message } from '../../input/composer/state.js';
import { anything, list, maybeText, reader, text } from '../../protocol/fields.js';
import { firstLine } from '../../view/rows.js';
import type { Chat } from '../chat.js';
import { firstPage } from '../server/pages.js';
import { giveBack } from '../turns/turns.js';
import { leaveFor } from './new-thread.js';
import { openWith } from './open-with.js';
import { savedHistory } from './saved-history.js';
import { headerCell, switchThread } from './thread.js';

/** A turn that began with a message, and how many turns there are from it to the end. */
interface Earlier {
  readonly turnId: string;
  readonly message: Message;
  readonly depth: number;
}

const LONGEST_LABEL = 500;

const readTurn = reader({ id: text, items: list });
const readItem = reader({ type: text, content: list });
const readPart = reader({ type: text, text, name: text, path: text });
const readReply = reader({ thread: anything });
const readThread = reader({ id: text, path: maybeText });

/** Rewinds the thread to just before a message that the user picks, and puts that message in the composer. */
export async function editEarlierMessage(chat: Chat): Promise<void> {
  const { app } = chat;
  const earlier = (await latestTurns(chat, 'summary')).flatMap(({ id, messages: [message] }, index) =>
    message ? [{ turnId: id, message, depth: index + 1 }] : [],
  );
  if (earlier.length === 0 || chat.isBusy || !isEmpty(chat.state.composer) || app.state.dialogs.length > 0) return;
  const choices = earlier
    .reverse()
    .map((value) => ({ label: firstLine(value.message.text.slice(0, LONGEST_LABEL)), value }));
  const subtitle = 'It and all that follows leave the conversation. Files are not restored.';
  const picker = selectDialog({
    title: 'Edit an earlier message',
    subtitle,
    choices,
    initial: choices.length - 1,
    brief: true,
  });
  const picked = await app.ask(
    untilTyping(picker, (typed) => chat.set({ composer: insertText(chat.state.composer, typed) })),
  );
  if (picked) await switchThread(chat, () => rewind(chat, picked));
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

async function rewind(chat: Chat, earlier: Earlier): Promise<void> {
  const reply = await dropTurns(chat, earlier);
  giveBack(chat, [earlier.message]);
  const { id, path } = readThread(readReply(reply).thread);
  const cells = path ? (await savedHistory(path)).cells : [];
  if (id === chat.threadId) chat.app.replaceHistory([headerCell(chat), ...cells]);
  else leaveFor(chat, reply, cells);
  chat.set({ turnDiff: '' });
  chat.app.notify('info', 'Rewound to an earlier message.', 'Files were not restored.');
}

async function dropTurns(chat: Chat, { turnId: beforeTurnId, depth }: Earlier): Promise<unknown> {
  try {
    return await chat.request('thread/revert', { beforeTurnId });
  } catch (error) {
    // A thread that an older release saved can only be forked.
    if (messageOf(error).includes('only supports paginated')) {
      return openWith(chat, 'thread/fork', chat.state.settings, { threadId: chat.threadId, beforeTurnId });
    }
    if (!messageOf(error).includes('unknown variant')) throw error;
    // Older releases count the user's messages, steers included, though they call them turns.
    const dropped = (await latestTurns(chat, 'full')).slice(0, depth).flatMap(({ messages }) => messages);
    return chat.request('thread/rollback', { numTurns: dropped.length });
  }
}

/** The newest first. Codex's own list is used, as the screen may show messages that never reached it. */
async function latestTurns(chat: Chat, itemsView: string): Promise<{ id: string; messages: Message[] }[]> {
  const turns = await firstPage(chat, 'thread/turns/list', { threadId: chat.threadId, itemsView });
  return turns.map(readTurn).map(({ id, items }) => {
    const sent = items.map(readItem).filter(({ type }) => type === 'userMessage');
    return { id, messages: sent.map(({ content }) => toMessage(content)) };
  });
}

function toMessage(content: readonly unknown[]): Message {
  const parts = (wanted: string): ReturnType<typeof readPart>[] =>
    content.map(readPart).filter(({ type }) => type === wanted);
  const typed = parts('text').map((part) => part.text);
  return {
    kind: 'prompt',
    text: typed.join('\n'),
    images: parts('localImage').map(({ path }) => path),
    skills: parts('skill'),
  };
}
