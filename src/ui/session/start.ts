import type { Connection } from '../../codex/connection.js';
import type { Opened } from '../../codex/replies.js';
import { UserError } from '../../errors.js';
import type { CodexFlags, DisplayFlags } from '../../flags.js';
import { withVim } from '../../input/composer/draft.js';
import { promptOf } from '../../thread/thread.js';
import { startThread, takeStarted } from '../../workspace/open.js';
import type { ThreadHandle } from '../../workspace/thread-handle.js';

import { reopenThread, type ThreadTarget, watchThread } from '../commands/reopen.js';
import { applySavedTuiSettings, applyTuiSettings } from '../tui-settings.js';
import type { Session } from './session.js';
import { ensureTrust } from './trust.js';

/** What the command line asks of a session. */
export interface SessionRequest {
  readonly start:
    | { readonly kind: 'new'; readonly ahead?: Promise<Opened | undefined> }
    | { readonly kind: 'resume' | 'fork'; readonly target: ThreadTarget }
    | { readonly kind: 'watch'; readonly threadId: string }
    | { readonly kind: 'board'; readonly keepSecrets?: boolean };
  readonly prompt?: string;
  readonly flags: CodexFlags;
  readonly display: DisplayFlags;
}

/** Takes a session from its first frame to its first thread. With no connection, it begins on the board. */
export async function openSession(
  session: Session,
  connecting: Promise<Connection> | undefined,
  request: SessionRequest,
): Promise<void> {
  const { ui, prompts } = session;
  const { start, flags, prompt = '' } = request;
  if (prompt !== '' || flags.images.length > 0) {
    session.main.dispatch({
      type: 'enter',
      message: { ...promptOf(prompt), images: flags.images },
      awaitsTurnEnd: true,
    });
  }
  session.main.inBackground(prompts.load());
  if (start.kind === 'board' || !connecting) {
    session.home = start.kind === 'board' ? start : {};
    if (flags.noAltScreen) ui.terminal.alternateScreen = 'never';
    session.login.earlyKey.release();
    session.showBoard();
    return applySavedTuiSettings(ui);
  }
  const connected = useConnection(session, connecting);
  const ahead = connected.then(() => (start.kind === 'new' ? start.ahead : undefined));
  const started = takeStarted(session.workspace, ahead);
  // It may fail before it is awaited.
  started.catch(() => {});
  await connected;
  // Watching needs no login.
  if (start.kind === 'watch') session.login.earlyKey.release();
  else if (!(await session.login.ensure())) return ui.lifetime.end();
  if (!(await openFirstThread(session, start, started))) return ui.lifetime.end();
  const { warning } = session.workspace.connection;
  if (warning) session.notify('warning', warning);
  if (session.main.state.link === 'attached') {
    session.main.inBackground(checkLimits(session));
  }
}

/** Makes a new connection the session's, and follows its settings. */
export async function useConnection(session: Session, connecting: Promise<Connection>): Promise<void> {
  const { ui, workspace, main } = session;
  const { flags } = workspace;
  workspace.use(await session.waitFor(flags.remote ? 'Connecting to Codex' : 'Starting Codex', connecting));
  const { tui } = workspace.setup;
  applyTuiSettings(ui, flags.noAltScreen ? { ...tui, alternate_screen: 'never' } : tui);
  if (workspace.isRemote) ui.setView({ home: undefined });
  if (tui.vim_mode_default === true)
    main.dispatch({ type: 'editDraft', draft: withVim(main.state.draft, true, 'insert') });
}

/** False if the user thinks better of it. */
async function openFirstThread(
  session: Session,
  start: Exclude<SessionRequest['start'], { kind: 'board' }>,
  started: Promise<ThreadHandle | undefined>,
): Promise<boolean> {
  const { flags } = session.workspace;
  const context = session.contextFor(session.main);
  if (start.kind === 'watch') return watchThread(context, start.threadId);
  if (start.kind !== 'new') return reopenThread(context, start.kind, start.target);
  // With no folder named, a remote server uses its own.
  const cwd = session.main.state.settings.cwd || flags.cwd;
  if (cwd !== undefined && !(await ensureTrust(context, cwd))) return false;
  const starting = started.then((thread) => thread ?? startThread(session.workspace, cwd));
  const thread = await session.waitFor('Starting the thread', starting);
  if (flags.addDirs.length > 0 && thread.state.settings.sandboxPolicy?.type === 'readOnly') {
    throw new UserError('--add-dir cannot make a folder writable in a read-only sandbox. Add `-s workspace-write`.');
  }
  session.focus.replaceMain(thread);
  return true;
}

/** A limit that is nearly spent is worth knowing of before the first prompt. Each response brings news of it later. */
async function checkLimits(session: Session): Promise<void> {
  const { client, setup } = session.workspace;
  const reply =
    setup.account?.type === 'chatgpt' ? await client.request('account/rateLimits/read', {}).catch(() => {}) : undefined;
  if (reply) session.warnOfLimits(reply.rateLimits);
}
