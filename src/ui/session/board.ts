// The board on screen: what its keys do to the runs on it.
import { existsSync } from 'node:fs';
import { type BoardAction, type BoardPlace, boardDialog, labelOf } from '../../board/dialog.js';
import { type BoardRow, isActive } from '../../board/row.js';
import { BoardRuns } from '../../board/runs.js';
import { chooseServer, daemonSocket, flagAgainstDaemon } from '../../codex/choose-server.js';
import { connect, connectDaemon } from '../../codex/connection.js';
import type { Dialog } from '../../dialogs/dialog.js';
import { textPrompt } from '../../dialogs/text-prompt.js';
import { messageOf } from '../../errors.js';
import { EMPTY_EDITOR } from '../../input/editor/editor.js';
import { promptFor } from '../../requests/prompt.js';
import { promptOf } from '../../thread/thread.js';
import { homePath } from '../../view/format.js';
import { joinThread } from '../../workspace/join.js';
import { startThread } from '../../workspace/open.js';
import { releaseThread } from '../../workspace/stop.js';
import type { ThreadHandle } from '../../workspace/thread-handle.js';
import { followFile, followRollout } from '../../workspace/watch.js';
import type { CommandContext } from '../commands/context.js';
import { quit } from '../commands/quit.js';
import { reopenThread } from '../commands/reopen.js';
import { findThread } from '../commands/thread-picker.js';
import type { Session } from './session.js';
import { useConnection } from './start.js';
import { ensureTrust } from './trust.js';

const DAEMON_POLL_MS = 2000;
const SERVER_TIMEOUT_MS = 5000;

/** Shows the board until the user leaves it, or opens a thread from it. */
export class BoardScreen {
  private readonly place: BoardPlace = { query: EMPTY_EDITOR, index: 0 };
  private open: { readonly runs: BoardRuns; readonly closing: AbortController } | undefined;
  private isActing = false;
  /** A task that could not be started is offered again. */
  private unstarted: string | undefined;

  constructor(private readonly session: Session) {}

  show(note?: string): void {
    this.place.note = note;
    if (this.open) return;
    const { session, place } = this;
    const { workspace, ui, alerts, main } = session;
    const alert = (row: BoardRow): void => {
      const kind = row.state === 'needsYou' ? 'approval-requested' : 'agent-turn-complete';
      // A thread that is open here raises its own.
      if (!workspace.find(row.key)) alerts.send(kind, `${labelOf(row)}: ${row.name ?? row.prompt}`);
    };
    const runs = new BoardRuns(workspace, { changed: () => ui.redraw(), alert }, session.home?.keepSecrets);
    const closing = new AbortController();
    const poll = setInterval(() => void this.joinDaemon(), DAEMON_POLL_MS);
    closing.signal.addEventListener('abort', () => {
      clearInterval(poll);
      runs.close();
    });
    this.open = { runs, closing };
    if (place.query.text) runs.filter(place.query.text);
    const board = boardDialog({
      runs,
      place,
      title: workspace.isRemote ? 'Codex runs on the remote server' : 'Codex runs on this machine',
      currentId: main.id,
      leave: session.home ? 'quit' : 'go back',
      act: (action, row) => void this.act(action, row),
    });
    void ui.overlays.ask(board, { isFullScreen: true, closed: closing.signal });
    void this.joinDaemon();
  }

  private hide(): void {
    this.open?.closing.abort();
    this.open = undefined;
  }

  private async act(action: BoardAction, row: BoardRow | undefined): Promise<void> {
    if (this.isActing && action !== 'leave') return;
    this.isActing = true;
    try {
      if (action === 'leave') await (this.session.home ? quit(this.context()) : this.hide());
      else if (action === 'new') await this.startTask(row);
      else if (row && action === 'open') await this.openRun(row);
      else if (row) await (action === 'answer' ? this.answer(row) : this.stop(row));
    } catch (error) {
      this.place.note = messageOf(error);
    }
    this.isActing = false;
    this.session.ui.redraw();
  }

  private async openRun(row: BoardRow): Promise<void> {
    const { workspace, focus } = this.session;
    const isHeldElsewhere = !row.isLoaded && isActive(row);
    const canJoin =
      workspace.isConnected && row.parentId === undefined && !isHeldElsewhere && row.state !== 'unreadable';
    const open = workspace.find(row.key);
    if (open) {
      focus.goTo(open);
      return this.hide();
    }
    if (canJoin) {
      if (await reopenThread(this.context(), 'resume', { id: row.key })) this.hide();
      return;
    }
    const watched = row.rollout
      ? followFile(workspace, row.key, row.rollout)
      : await followRollout(workspace, await findThread(workspace, row.key));
    focus.show(watched.state);
    this.hide();
  }

  private async answer(row: BoardRow): Promise<void> {
    if (row.state !== 'needsYou') throw new Error('That run is not waiting for an answer.');
    const { workspace } = this.session;
    await this.withThread(row, async (thread) => {
      await workspace.until(() => thread.state.requests.length > 0, AbortSignal.timeout(SERVER_TIMEOUT_MS));
      const [request] = thread.state.requests;
      const prompt = request && promptFor(request, { run: thread.state.run, agent: row.name });
      if (!prompt) throw new Error('It waits for something that only the client that started it can answer.');
      const settled = new AbortController();
      void workspace.until(() => !thread.state.requests.includes(request), settled.signal).then(() => settled.abort());
      const decision = await this.session.ui.overlays.ask(prompt.dialog, {
        closed: settled.signal,
      });
      settled.abort();
      if (decision) thread.dispatch({ type: 'decide', requestId: request.id, decision });
      else this.place.note = 'That request was settled from another window.';
    });
  }

  private async stop(row: BoardRow): Promise<void> {
    if (!isActive(row)) throw new Error('That run is not working.');
    if (!row.isLoaded) throw new Error('That run is in a process of its own, so it can be stopped only there.');
    const { workspace } = this.session;
    await this.withThread(row, async (thread) => {
      thread.dispatch({ type: 'interrupt' });
      await workspace.until(() => !thread.state.run.turn, AbortSignal.timeout(SERVER_TIMEOUT_MS));
      if (thread.state.run.turn) throw new Error('Codex has not stopped the turn.');
    });
  }

  /** It starts in this session's folder. On a shared server it then goes on without us. */
  private async startTask(row: BoardRow | undefined): Promise<void> {
    const { workspace, ui, main } = this.session;
    const cwd = main.state.settings.cwd || workspace.flags.cwd || (workspace.isRemote ? row?.cwd : undefined);
    const title = `New task${cwd ? ` in ${homePath(cwd, ui.display.view.home)}` : ''}`;
    const text = await ui.overlays.ask(
      textPrompt({ title, placeholder: 'Say what Codex should do', initial: this.unstarted }),
    );
    this.unstarted = text;
    if (text === undefined) return;
    this.session.prompts.add(text, { isSaved: true });
    await this.connect();
    if (cwd !== undefined && !(await ensureTrust(this.context(), cwd))) return;
    const thread = await startThread(workspace, cwd);
    thread.dispatch({ type: 'submit', message: promptOf(text) });
    await workspace.until(
      () => thread.state.run.turn?.id !== undefined || !thread.state.run.turn,
      AbortSignal.timeout(SERVER_TIMEOUT_MS),
    );
    const refusal = thread.state.history.findLast((cell) => cell.kind === 'notice' && cell.level === 'error');
    if (!refusal) this.unstarted = undefined;
    if (workspace.isShared) await releaseThread(workspace, thread.id);
    Object.assign(this.place, { key: thread.id, note: refusal?.kind === 'notice' ? refusal.text : undefined });
  }

  /** Joins a thread for as long as `work` takes, unless it is open here already. */
  private async withThread(row: BoardRow, work: (thread: ThreadHandle) => Promise<void>): Promise<void> {
    const { workspace } = this.session;
    const open = workspace.find(row.key);
    const thread = open ? workspace.handle(open) : await joinThread(workspace, row.key);
    await work(thread).finally(() => open || releaseThread(workspace, thread.id));
  }

  /** Looking at runs needs no server, so the board only joins one that is there. */
  private async joinDaemon(): Promise<void> {
    const { workspace, main } = this.session;
    const needsServer = (): boolean =>
      main.state.link === 'opening' && !(workspace.isConnected && workspace.client.isOpen);
    const { flags } = workspace;
    if (!needsServer() || (!workspace.isRemote && (flagAgainstDaemon(flags) || !existsSync(daemonSocket())))) return;
    const connection = await (workspace.isRemote ? connect(chooseServer(flags), flags) : connectDaemon(flags)).catch(
      (error: unknown) => {
        if (workspace.isRemote) this.place.note = messageOf(error);
      },
    );
    if (connection && needsServer()) await useConnection(this.session, Promise.resolve(connection)).catch(() => {});
    else connection?.client.close();
    this.open?.runs.refresh();
  }

  private async connect(): Promise<void> {
    this.place.note = 'Starting Codex…';
    await this.session.connect();
    this.place.note = undefined;
  }

  /** The board would hide a dialog that waits for its turn. Here each follows from the user's key, so none need wait. */
  private context(): CommandContext {
    const { session } = this;
    const { ask, showPage, showTranscript } = session.ui.overlays;
    const overlays = {
      ask,
      askUnprompted: <Result>(dialog: Dialog<Result>) => ask(dialog),
      showPage,
      showTranscript,
      hasDialog: true,
    };
    return { ...session.contextFor(session.main), overlays };
  }
}
