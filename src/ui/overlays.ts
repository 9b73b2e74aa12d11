import type { Dialog, DialogContext } from '../dialogs/dialog.js';
import { GuardedDialog } from '../dialogs/guarded-dialog.js';
import { NO_TYPING, noteInput } from '../dialogs/typing.js';
import { isEmpty } from '../input/composer/state.js';
import type { Input } from '../input/input.js';
import type { Cell } from '../run/cells.js';
import { shownCells } from '../run/shown.js';
import type { Thread } from '../thread/thread.js';
import { openPager, type Pager, pagerRows, updatePager, withPagerNotice } from '../transcript/pager.js';
import { copyToClipboard } from './clipboard.js';
import type { Overlay } from './frame.js';
import type { Ui } from './ui.js';

interface OpenDialog {
  dialog: Dialog<unknown>;
  readonly isFullScreen: boolean;
  answer(result: unknown): void;
}

interface OpenPager {
  readonly pager: Pager;
  /** What it shows in place of the conversation. */
  readonly cells?: readonly Cell[];
}

interface AskOptions {
  readonly isFullScreen?: boolean;
  readonly closed?: AbortSignal;
}

export type Asker = Pick<Overlays, 'ask' | 'askUnprompted'>;

type Host = Pick<Ui, 'display' | 'scene' | 'terminal' | 'redraw'>;

/** How much of a draft shows under a dialog. */
export const DRAFT_ROWS = 3;
const TYPING_PAUSE_MS = 1000;

/** What covers the composer and takes the keys: the pager, then the user's own dialogs, then those that came unasked. */
export class Overlays {
  private pager: OpenPager | undefined;
  private asked: OpenDialog[] = [];
  private unasked: GuardedDialog<unknown>[] = [];
  /** The first of those that came unasked, once the user has paused for it. */
  private guarded: GuardedDialog<unknown> | undefined;
  private readonly keyboard = { typing: NO_TYPING };

  constructor(private readonly ui: Host) {}

  get isPagerOpen(): boolean {
    return this.pager !== undefined;
  }

  get hasDialog(): boolean {
    return this.asked.length + this.unasked.length > 0;
  }

  /** Shows a dialog that the user has just asked for, over any that is open. If `closed` aborts, there is no result. */
  readonly ask = <Result>(
    dialog: Dialog<Result>,
    { isFullScreen, closed }: AskOptions = {},
  ): Promise<Result | undefined> =>
    new Promise((resolve) => {
      const answer = (result?: unknown): void => {
        this.asked = this.asked.filter((open) => open.answer !== answer);
        this.ui.redraw();
        resolve(result as Result | undefined);
      };
      closed?.addEventListener('abort', () => answer());
      this.asked.push({ dialog, answer, isFullScreen: isFullScreen ?? this.asked.at(-1)?.isFullScreen ?? false });
      this.ui.redraw();
    });

  /** Shows a dialog that may meet keys meant for the draft. If `dismissed` is aborted first, there is no result. */
  askUnprompted<Result>(dialog: Dialog<Result>, dismissed?: AbortSignal): Promise<Result | undefined> {
    return new Promise((resolve) => {
      const close = (result?: unknown): void => {
        this.unasked = this.unasked.filter((each) => each !== guarded);
        if (this.guarded === guarded) this.guarded = undefined;
        this.ui.redraw();
        resolve(result as Result | undefined);
      };
      const guarded = new GuardedDialog<unknown>(dialog, {
        keyboard: this.keyboard,
        isDraftEmpty: () => this.isDraftEmpty(),
        toDraft: (input) => this.ui.scene.input(input),
        answer: close,
      });
      dismissed?.addEventListener('abort', () => {
        guarded.dismiss();
        close();
      });
      this.unasked.push(guarded);
      this.ui.redraw();
    });
  }

  readonly showTranscript = (): void => this.setPager({ pager: openPager() });

  /** Shows something other than the conversation in the pager, from its top. */
  readonly showPage = (title: string, cells: readonly Cell[]): void =>
    this.setPager({ pager: openPager({ title, at: 'top' }), cells });

  tellPager(text: string): void {
    if (this.pager) this.setPager({ ...this.pager, pager: withPagerNotice(this.pager.pager, text) });
  }

  /** False if nothing is open to take the key. */
  handle(input: Input): boolean {
    const open = this.asked.at(-1);
    const { guarded } = this;
    const isCovered = this.pager !== undefined || open !== undefined;
    if (guarded && !isCovered) {
      guarded.handle(input, this.dialogContext());
      return true;
    }
    this.keyboard.typing = noteInput(this.keyboard.typing, input, Date.now(), !isCovered);
    if (this.pager) this.handleInPager(this.pager, input);
    else if (open) {
      const next = open.dialog.handle(input, open.isFullScreen ? this.pageContext() : this.dialogContext());
      if ('result' in next) open.answer(next.result);
      else open.dialog = next;
    }
    return isCovered;
  }

  /** What to draw in this frame. From then on, a dialog that came unasked counts as seen. */
  draw(shown: Thread): Overlay | undefined {
    const open = this.asked.at(-1);
    const guarded = this.nextUnasked();
    guarded?.setVisible(!this.pager && !open);
    if (this.pager)
      return { kind: 'page', rows: pagerRows(this.pager.pager, contentOf(this.pager, shown), this.pageContext()) };
    if (open?.isFullScreen) return { kind: 'page', rows: open.dialog.rows(this.pageContext()) };
    if (open) return { kind: 'dialog', rows: open.dialog.rows(this.dialogContext()) };
    if (!guarded) return undefined;
    const keysGoTo = guarded.hasKeys ? 'dialog' : 'draft';
    return {
      kind: 'dialog',
      rows: guarded.rows(this.dialogContext()),
      keysGoTo: this.isDraftEmpty() ? undefined : keysGoTo,
    };
  }

  /** Another program is taking the screen. */
  markHidden(): void {
    this.guarded?.setVisible(false);
  }

  /** As in Codex, a dialog does not appear under someone's fingers. */
  private nextUnasked(): GuardedDialog<unknown> | undefined {
    const waitMs = this.keyboard.typing.lastAt + TYPING_PAUSE_MS - Date.now();
    if (waitMs <= 0) this.guarded ??= this.unasked[0];
    else if (!this.guarded && this.unasked.length > 0) this.ui.redraw(waitMs);
    return this.guarded;
  }

  private isDraftEmpty(): boolean {
    const { pane, shown } = this.ui.scene.content();
    return pane?.kind !== 'composer' || isEmpty(shown.draft);
  }

  private setPager(pager: OpenPager | undefined): void {
    this.pager = pager;
    this.ui.redraw();
  }

  private handleInPager(open: OpenPager, input: Input): void {
    const content = contentOf(open, this.ui.scene.content().shown);
    const { pager, intent } = updatePager(open.pager, input, content, this.pageContext());
    this.setPager(intent?.type === 'close' ? undefined : { ...open, pager });
    if (intent?.type !== 'copy') return;
    void copyToClipboard(this.ui.terminal, intent.what, intent.text).then(({ message }) => this.tellPager(message));
  }

  private pageContext(): DialogContext {
    const { view, height, keymap } = this.ui.display;
    return { ...view, height, keymap };
  }

  /** Where the screen can spare them, a dialog leaves a blank row above it, and rows for a draft below. */
  private dialogContext(): DialogContext {
    const context = this.pageContext();
    const spare = 1 + (this.asked.length === 0 && !this.isDraftEmpty() ? DRAFT_ROWS : 0);
    return { ...context, height: context.height > 7 + spare ? context.height - spare : context.height };
  }
}

function contentOf(
  { cells }: OpenPager,
  { history, run }: Thread,
): { history: readonly Cell[]; active: readonly Cell[] } {
  return cells ? { history: cells, active: [] } : { history, active: shownCells(run) };
}
