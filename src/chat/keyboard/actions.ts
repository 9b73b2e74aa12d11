import { copy } from '../../app/overlays.js';
import { attachImage, withDraft, withVim } from '../../input/composer/draft.js';
import { draftText } from '../../input/composer/state.js';
import type { Cell } from '../../run/cells.js';
import { pasteImage } from '../../system/clipboard-image.js';
import { editExternally } from '../../system/external-editor.js';
import type { Chat } from '../chat.js';
import { headerCell } from '../threads/thread.js';

/** Copies the Markdown of the last answer or proposed plan. */
export async function copyLastAnswer({ app }: Chat): Promise<void> {
  const answer = app.state.history.findLast(isAnswer);
  const nothing = { ok: false, message: 'No agent response to copy' };
  const { ok, message } = answer ? await copy(app, 'last message', answer.text) : nothing;
  app.notify(ok ? 'info' : 'error', message);
}

export async function editInEditor(chat: Chat): Promise<void> {
  const edited = await chat.app.terminal.lend(() => editExternally(draftText(chat.state.composer), process.env));
  chat.set({ composer: withDraft(chat.state.composer, edited) });
}

export async function attachClipboardImage(chat: Chat): Promise<void> {
  const image = await pasteImage(process.env);
  chat.set({ composer: attachImage(chat.state.composer, image) });
}

export function toggleVim(chat: Chat): void {
  const on = chat.state.composer.vim === undefined;
  chat.set({ composer: withVim(chat.state.composer, on) });
  chat.app.notify('info', `Vim mode ${on ? 'enabled' : 'disabled'}.`);
}

/** Ctrl+L: the screen and scrollback start again, and the thread carries on. */
export function clearTerminal(chat: Chat): void {
  if (chat.isBusy) {
    chat.app.notify('error', 'Ctrl+L is disabled while a task is in progress.');
    return;
  }
  chat.app.replaceHistory([headerCell(chat)]);
  chat.app.terminal.screen.clear();
}

function isAnswer(cell: Cell): cell is Extract<Cell, { kind: 'message' | 'plan' }> {
  return cell.kind === 'plan' || (cell.kind === 'message' && !cell.commentary);
}
