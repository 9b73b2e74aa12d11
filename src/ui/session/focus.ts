import { lineWidth } from '../../text/width.js';
import { createThread, type Thread } from '../../thread/thread.js';
import { descendantsOf } from '../../workspace/agents.js';
import { releaseThread } from '../../workspace/stop.js';
import type { ThreadHandle } from '../../workspace/thread-handle.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Ui } from '../ui.js';
import { exitLines } from './exit.js';

/** The id of the stand-in that holds what is typed while no thread is open. */
const NO_THREAD = '';

/** Which thread the session is about, and which is on screen. */
export class Focus {
  private current: ThreadHandle;
  private looksAt: ThreadHandle | undefined;
  private readonly deferred: (() => void)[] = [];

  constructor(
    private readonly workspace: Workspace,
    private readonly ui: Pick<Ui, 'display' | 'finishPrinting' | 'redraw'>,
    private readonly onReplaced: () => void,
  ) {
    const cwd = workspace.isRemote ? '' : (workspace.flags.cwd ?? process.cwd());
    this.current = workspace.add(createThread({ id: NO_THREAD, link: 'opening', settings: { cwd, planMode: false } }));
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

  /** Leaves the main thread for `next`, and says how to get back. What was typed and not yet sent goes along. */
  replaceMain(next: ThreadHandle): void {
    const left = this.current.state;
    this.ui.finishPrinting();
    this.sayHowToReturn(left, next);
    this.current = next;
    this.looksAt = undefined;
    next.inBackground(releaseThread(this.workspace, left.id));
    this.onReplaced();
    for (const work of this.deferred.splice(0)) work();
    next.dispatch({ type: 'inherit', draft: left.draft, queued: left.queued });
  }

  /** Runs `work` once the next main thread is in place, before any queued message is sent to it. */
  beforeNextThread(work: () => void): void {
    this.deferred.push(work);
  }

  /** Closes the main thread, so that it can be opened again in another way. What was typed waits for the next one. */
  async closeMain(): Promise<void> {
    const { id, draft, queued, settings } = this.current.state;
    this.ui.finishPrinting();
    this.current = this.workspace.add(createThread({ id: NO_THREAD, link: 'opening', draft, queued, settings }));
    this.looksAt = undefined;
    if (id !== NO_THREAD) await releaseThread(this.workspace, id);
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
