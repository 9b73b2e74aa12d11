import { tellPager } from '../app/overlays.js';
import type { ServerMessage } from '../codex/app-server.js';
import type { Dialog } from '../dialogs/dialog.js';
import { GuardedDialog } from '../dialogs/guarded-dialog.js';
import { NO_TYPING } from '../dialogs/typing.js';
import { composerRows } from '../input/composer/rows.js';
import { isEmpty } from '../input/composer/state.js';
import { maybeText, reader } from '../protocol/fields.js';
import { promptFor } from '../requests/prompt.js';
import type { RequestPrompt } from '../requests/request-prompt.js';
import type { Run } from '../run/run.js';
import { alert, untilUndisturbed } from './attention.js';
import type { Chat } from './chat.js';
import { composerContext } from './keyboard/completions.js';
import { interrupt } from './turns/interrupt.js';

const METHOD_NOT_FOUND = -32601;
const readAsker = reader({ threadId: maybeText });

/** Puts the server's requests to the user one at a time. Only a key pressed on the question itself answers one. */
export class RequestQueue {
  private readonly open = new Map<unknown, { readonly threadId?: string; readonly dismissal: AbortController }>();
  private last: Promise<void> = Promise.resolve();

  constructor(private readonly chat: Chat) {}

  /** False if we cannot ask this, in which case Codex has been told so. */
  add({ id, method, params }: ServerMessage, run: Run): boolean {
    const { chat } = this;
    if (this.open.has(id)) return true;
    const { threadId = chat.threadId } = readAsker(params);
    const agent = threadId === chat.threadId ? undefined : threadId?.slice(0, 8);
    const prompt = promptFor({ method, params }, { run, agent });
    if (!prompt) {
      chat.server.send({ id, error: { code: METHOD_NOT_FOUND, message: `codex-ink cannot answer ${method}` } });
      chat.app.notify('warning', `Codex made a request that codex-ink does not know (${method}), so it was refused.`);
      return false;
    }
    const dismissal = new AbortController();
    this.open.set(id, { threadId: prompt.threadId, dismissal });
    alert(chat, 'approval-requested', prompt.title);
    tellPager(chat.app, 'Codex is waiting for your answer.');
    this.last = this.last.then(() => this.ask(id, prompt, dismissal.signal));
    return true;
  }

  /** The request was settled without us. */
  dismiss(id: unknown): void {
    this.open.get(id)?.dismissal.abort();
    this.open.delete(id);
  }

  /** Dismisses the requests of one thread, or of all. */
  dismissAll(threadId?: string): void {
    for (const [id, request] of this.open) if (!threadId || request.threadId === threadId) this.dismiss(id);
  }

  private async ask(id: unknown, prompt: RequestPrompt, dismissed: AbortSignal): Promise<void> {
    const { app, server, threadId } = this.chat;
    if (!dismissed.aborted) await untilUndisturbed(app);
    const answer = dismissed.aborted ? undefined : await askGuarded(this.chat, prompt.dialog, dismissed);
    if (!answer || !this.open.delete(id)) return;
    if (answer.cell) app.add(answer.cell);
    if (answer.settles) app.dispatch([{ type: 'itemCompleted', item: answer.settles, at: Date.now() }]);
    // The interrupt goes first, or the model would be given the answer and carry on for a moment.
    if (answer.interrupts && (prompt.threadId ?? threadId) === threadId) interrupt(this.chat);
    server.send({ id, result: answer.response });
  }
}

/** Shows a dialog over the draft, which goes on taking whatever is not a deliberate answer. */
async function askGuarded<Result>(
  chat: Chat,
  dialog: Dialog<Result>,
  dismissed: AbortSignal,
): Promise<Result | undefined> {
  const { app } = chat;
  const answered = new AbortController();
  let answer: Result | undefined;
  const guarded = new GuardedDialog(dialog, {
    keyboard: { typing: { ...NO_TYPING, lastAt: app.lastInputAt, draftAt: app.lastInputAt } },
    isDraftEmpty: () => isEmpty(chat.state.composer),
    toDraft: (input) => app.mode.input(input),
    answer(result) {
      answer = result;
      // Not within `handle`, whose caller would put the dialog back.
      queueMicrotask(() => answered.abort());
    },
  });
  const withDraft: Dialog<never> = {
    rows(context) {
      const { composer } = chat.state;
      const room = { maxRows: Math.ceil(context.height / 4), running: true };
      const { box } = composerRows(composer, composerContext(app.state, chat.state), context, room);
      const draft = isEmpty(composer) ? [] : box;
      guarded.setVisible(true);
      return [...guarded.rows({ ...context, height: context.height - draft.length }), ...draft];
    },
    handle(input, context) {
      guarded.handle(input, context);
      if (app.state.pager) guarded.setVisible(false);
      return this;
    },
  };
  await app.ask(withDraft, AbortSignal.any([dismissed, answered.signal]));
  guarded.dismiss();
  return answer;
}
