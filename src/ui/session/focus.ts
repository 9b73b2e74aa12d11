import type { Cell } from '../../run/cells.js';
import { lineWidth } from '../../text/width.js';
import { createThread, type Thread } from '../../thread/thread.js';
import { descendantsOf } from '../../workspace/agents.js';
import { isWorking, releaseThread } from '../../workspace/stop.js';
import type { ThreadHandle } from '../../workspace/thread-handle.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Ui } from '../ui.js';
import { exitLines } from './exit.js';

/** The id of the stand-in that holds what is typed while no thread is open. */
const NO_THREAD = '';

/** Which thread the session is about, and which is on screen. */
export class Focus {
  /** The end of a thread that is being opened, to look at meanwhile. */
  preview: readonly Cell[] | undefined;
  private current: ThreadHandle;
  private looksAt: ThreadHandle | undefined;
  private readonly deferred: (() => void)[] = [];

  constructor(
    private readonly workspace: Workspace,
    private readonly ui: Pick<Ui, 'display' | 'finishPrinting' | 'redraw'>,
    private readonly onReplaced: () => void,
  ) {
    this.current = this.addStandIn({});
  }

  /** Its history is the terminal's scrollback. */
  get main(): ThreadHandle {
    return this.current;
  }

  get shown(): ThreadHandle {
    return this.looksAt && this.workspace.find(this.looksAt.id) ? this.looksAt : this.current;
  }

  /** The main thread, its agents and its side conversation, in the order that Alt+→ visits them. */
  get family(): Thread[] {
    const { id, state } = this.current;
    const sides = this.workspace.threads.filter(({ role, parentId }) => role === 'side' && parentId === id);
    return [state, ...descendantsOf(this.workspace, id), ...sides];
  }

  show(thread: Thread): void {
    this.looksAt = thread.id === this.current.id ? undefined : this.workspace.handle(thread);
    this.ui.redraw();
  }

  showNext(step: 1 | -1): void {
    const { family, shown } = this;
    const index = family.findIndex(({ id }) => id === shown.id);
    this.show(family.at((index + step) % family.length) ?? shown.state);
  }

  /** Puts any open thread on screen. An agent or a side conversation is shown beside its own main thread. */
  goTo(thread: Thread): void {
    const parent = thread.parentId === undefined ? undefined : this.workspace.find(thread.parentId);
    if (parent) this.goTo(parent);
    else if (thread.id !== this.current.id) this.replaceMain(this.workspace.handle(thread));
    this.show(thread);
  }

  /** Leaves the main thread for `next`, and says how to get back. What was typed and not yet sent goes along. */
  replaceMain(next: ThreadHandle): void {
    const left = this.current.state;
    const staysOpen = this.mustStayOpen();
    this.ui.finishPrinting();
    if (staysOpen) next.notify('info', 'The thread that you left is still working.', '/agents lists it.');
    else this.sayHowToReturn(left, next);
    this.current = next;
    this.looksAt = undefined;
    if (!staysOpen) next.inBackground(releaseThread(this.workspace, left.id));
    for (const work of this.deferred.splice(0)) work();
    if (!staysOpen) next.dispatch({ type: 'inherit', draft: left.draft, queued: left.queued });
    this.onReplaced();
  }

  /** Shows `cells` until `open` is done, if there is no thread to show. */
  async previewing<Result>(cells: () => Promise<readonly Cell[]>, open: () => Promise<Result>): Promise<Result> {
    if (this.current.id !== NO_THREAD) return open();
    // Whatever stops the preview will stop the thread too, which then says why.
    this.preview = await cells().catch(() => undefined);
    this.ui.redraw();
    try {
      return await open();
    } finally {
      this.preview = undefined;
      this.ui.redraw();
    }
  }

  /** Runs `work` once the next main thread is in place, before any queued message is sent to it. */
  beforeNextThread(work: () => void): void {
    this.deferred.push(work);
  }

  /** Leaves the main thread for none. What was typed waits for the next one. */
  async closeMain(): Promise<void> {
    const { id, draft, queued } = this.current.state;
    const staysOpen = this.mustStayOpen();
    this.ui.finishPrinting();
    this.current = this.addStandIn(staysOpen ? {} : { draft, queued });
    this.looksAt = undefined;
    if (id !== NO_THREAD && !staysOpen) await releaseThread(this.workspace, id);
  }

  private addStandIn(typed: Partial<Pick<Thread, 'draft' | 'queued'>>): ThreadHandle {
    const { isRemote, flags } = this.workspace;
    const settings = { cwd: isRemote ? '' : (flags.cwd ?? process.cwd()), planMode: false };
    return this.workspace.add(createThread({ id: NO_THREAD, link: 'opening', settings, ...typed }));
  }

  /** On a private server, closing a thread would end its work. */
  private mustStayOpen(): boolean {
    return !this.workspace.isShared && this.family.some((thread) => thread.role !== 'side' && isWorking(thread));
  }

  private sayHowToReturn(left: Thread, next: ThreadHandle): void {
    const { width } = this.ui.display.view;
    // The command gets a row to itself rather than being broken in its id.
    const lines = exitLines(this.workspace, left).flatMap((line) =>
      lineWidth(line) > width ? line.map((part) => [part]) : [line],
    );
    if (lines.length > 0) next.add({ kind: 'report', lines });
  }
}
