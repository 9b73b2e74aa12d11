import type { Input } from '../input/input.js';
import type { Line } from '../text/line.js';
import type { Dialog, DialogContext } from './dialog.js';
import { type Guard, guardRows, markHidden, markShown, routeInput } from './guard.js';
import type { Typing } from './typing.js';

/** What a guarded dialog needs of the screen that shows it. */
export interface GuardHost<Result> {
  /** One value for the whole screen. Input that no guarded dialog gets is added to it with `noteInput`. */
  readonly keyboard: { typing: Typing };
  isDraftEmpty(): boolean;
  /** Handles an input as if no dialog were open. */
  toDraft(input: Input): void;
  /** Called at most once. */
  answer(result: Result): void;
}

/** Runs the guard of one dialog that opened unasked, on the real clock. */
export class GuardedDialog<Result> {
  private guard: Guard<Result>;
  private timer?: NodeJS.Timeout;
  private isOver = false;

  constructor(
    dialog: Dialog<Result>,
    private readonly host: GuardHost<Result>,
  ) {
    this.guard = { dialog };
  }

  /** Whether the cursor belongs in the dialog, and not in the draft. */
  get hasKeys(): boolean {
    return this.guard.focused === true || this.host.isDraftEmpty();
  }

  rows(context: DialogContext): Line[] {
    return guardRows(this.guard, this.host.isDraftEmpty(), context);
  }

  /** Call after each paint, and when an editor or the shell takes the screen. */
  setVisible(visible: boolean): void {
    this.guard = visible ? markShown(this.guard, Date.now()) : markHidden(this.guard);
  }

  handle(input: Input, context: DialogContext): void {
    const { host } = this;
    const moment = { input, at: Date.now(), typing: host.keyboard.typing, draftEmpty: host.isDraftEmpty(), context };
    const { guard, typing, toDraft, answer } = routeInput(this.guard, moment);
    this.guard = guard;
    host.keyboard.typing = typing;
    clearTimeout(this.timer);
    for (const each of toDraft) host.toDraft(each);
    const { due } = guard;
    if (answer) this.finish(answer.result);
    else if (due) {
      // After a busy spell timers run before input is read, so let it be read once more.
      const finishIfStillDue = (): unknown => this.guard.due === due && this.finish(due.result);
      this.timer = setTimeout(() => setImmediate(finishIfStillDue), due.at - moment.at);
    }
  }

  /** Call when the dialog goes unanswered. Letters that it was holding go to the draft. */
  dismiss(): void {
    if (this.isOver) return;
    this.isOver = true;
    clearTimeout(this.timer);
    for (const input of this.guard.held?.inputs ?? []) this.host.toDraft(input);
  }

  private finish(result: Result): void {
    if (this.isOver) return;
    this.isOver = true;
    this.host.answer(result);
  }
}
