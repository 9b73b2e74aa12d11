import { setTimeout as sleep } from 'node:timers/promises';
import { chooseServer, privateServer } from '../../codex/choose-server.js';
import { type Connection, connect, connectDaemon, disconnect } from '../../codex/connection.js';
import { ConnectionLostError } from '../../codex/errors.js';
import { selectDialog } from '../../dialogs/select.js';
import { messageOf } from '../../errors.js';
import { startThreadLike } from '../../workspace/open.js';
import { markDisconnected, reattach } from '../../workspace/reconnect.js';
import { releaseThread } from '../../workspace/stop.js';
import type { Session } from './session.js';

// A private server that dies again sooner than this is not restarted unasked.
const STEADY_MS = 5000;
/** How long a daemon has to come back, as after a restart, before we start a server ourselves. */
const DAEMON_RETURN_MS = 10_000;
const RETRY_MS = { first: 100, longest: 3000 };

/** After the server has died or the link has broken: says so, and takes the threads up again on a new connection. */
export class Reconnector {
  private isRunning = false;
  private lostAt = 0;

  constructor(private readonly session: Session) {}

  start(reason: string): void {
    const { workspace, ui, main } = this.session;
    // Whatever is opening the first thread sees the loss for itself.
    if (this.isRunning || ui.lifetime.isOver || main.state.link === 'opening') return;
    const isSteady = Date.now() - this.lostAt > STEADY_MS;
    this.lostAt = Date.now();
    this.isRunning = true;
    markDisconnected(workspace);
    for (const { id, role } of workspace.threads) if (role === 'side') void releaseThread(workspace, id);
    main.notify(workspace.isShared ? 'warning' : 'error', reason);
    this.retry(workspace.isShared || isSteady)
      .catch(ui.lifetime.fail)
      .finally(() => {
        this.isRunning = false;
      });
  }

  private async retry(atOnce: boolean): Promise<void> {
    const { session } = this;
    const { workspace, ui } = session;
    for (let tries = atOnce; tries || (await this.askToRetry()); ) {
      try {
        return await session.waitFor('Reconnecting', this.reopen());
      } catch (error) {
        if (ui.lifetime.isOver) return;
        tries = error instanceof ConnectionLostError && workspace.isShared;
        if (!tries) session.notify('error', `Could not reconnect. ${messageOf(error)}`);
        await disconnect(workspace.connection);
      }
    }
    ui.lifetime.end(1);
  }

  private async reopen(): Promise<void> {
    const { workspace, focus } = this.session;
    const wasShared = workspace.isShared;
    workspace.use(await this.connectAgain());
    const { main } = focus;
    if (await reattach(workspace, main.state)) main.notify('info', 'Reconnected to Codex, and resumed this thread.');
    else focus.replaceMain(await startThreadLike(workspace, main.state.settings));
    if (wasShared && !workspace.isShared) {
      this.session.notify('warning', 'The shared server did not come back. Work now stops when this session ends.');
    }
  }

  private async connectAgain(): Promise<Connection> {
    const { workspace, ui, main } = this.session;
    const { server } = workspace.connection;
    const flags = workspace.isRemote ? workspace.flags : { ...workspace.flags, cwd: main.state.settings.cwd };
    if (server.kind === 'private') return connect(privateServer(flags), { ...flags, noDaemon: true });
    const giveUpAt = server.kind === 'daemon' ? Date.now() + DAEMON_RETURN_MS : Number.POSITIVE_INFINITY;
    for (let delayMs = RETRY_MS.first; Date.now() < giveUpAt; delayMs = Math.min(2 * delayMs, RETRY_MS.longest)) {
      await sleep(delayMs, undefined, { ref: false });
      if (ui.lifetime.isOver) throw new ConnectionLostError();
      const connection = await (server.kind === 'daemon'
        ? connectDaemon(flags)
        : connect(chooseServer(flags), flags)
      ).catch(() => {});
      if (connection) return connection;
    }
    return connect(chooseServer(flags), flags);
  }

  private async askToRetry(): Promise<boolean> {
    const choices = [
      { label: 'Start Codex again', value: true },
      { label: 'Quit', description: 'Your draft is kept.', value: false },
    ];
    return (
      (await this.session.ui.overlays.askUnprompted(selectDialog({ title: 'Codex is not running', choices }))) === true
    );
  }
}
