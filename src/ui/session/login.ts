import type { Notification } from '../../codex/notifications.js';
import { isObject } from '../../protocol/fields.js';
import type { Asker } from '../overlays.js';
import { EarlyKey } from './early-key.js';
import { handleSessionInput } from './keys.js';
import type { Session } from './session.js';

/** Follows the server's login, and asks for one when it is missing or has been refused. */
export class Login {
  readonly earlyKey = new EarlyKey({
    toDraft: (input) => handleSessionInput(this.session, input),
    caught: () => this.keyCaught(),
  });
  /** Set while the user is being asked. It aborts when any client has logged in. */
  private asking: AbortController | undefined;

  constructor(private readonly session: Session) {}

  /** For a user who has just done something that needs a login. False if they give up. */
  readonly open = (): Promise<boolean> => {
    const context = this.session.contextFor(this.session.main);
    const { ask, showPage, showTranscript } = context.overlays;
    const askUnprompted: Asker['askUnprompted'] = (dialog, closed) => ask(dialog, { closed });
    return this.ask('close', undefined, {
      ...context,
      overlays: { ask, askUnprompted, showPage, showTranscript, hasDialog: true },
    });
  };

  /** Comes before the first thread. False if the user would rather quit. */
  async ensure(): Promise<boolean> {
    if (this.session.workspace.setup.needsLogin) return this.ask('quit');
    this.earlyKey.release();
    return true;
  }

  private async ask(
    leave: 'quit' | 'close',
    problem?: string,
    context = this.session.contextFor(this.session.main),
  ): Promise<boolean> {
    if (this.asking) return false;
    const { session, earlyKey } = this;
    this.asking = new AbortController();
    const request = { problem, leave, earlyKey, loggedIn: this.asking.signal };
    earlyKey.watch();
    try {
      const { logIn } = await import('../commands/login.js');
      if (!(await logIn(context, request))) return false;
      await this.reload();
    } finally {
      this.asking = undefined;
      earlyKey.take();
      if (!session.workspace.setup.needsLogin) earlyKey.release();
    }
    const { type, email } = session.workspace.setup.account ?? {};
    session.notify('info', `Logged in${type === 'apiKey' ? ' with an API key' : email ? ` as ${email}` : ''}.`);
    return true;
  }

  receive({ method, params }: Notification): void {
    const { main } = this.session;
    // With a reason, it is the same login as before.
    if (method === 'account/updated' && params.reason === undefined) {
      if (params.authMode !== undefined) this.asking?.abort();
      main.inBackground(this.followChange());
    }
    if (method === 'turn/completed' && params.threadId === main.id && isUnauthorized(params.turn.error))
      main.inBackground(this.askAgain('Your login has expired or was refused. Log in, then send your message again.'));
  }

  private async followChange(): Promise<void> {
    await this.reload();
    this.session.statusLine.forgetLimits();
    if (this.session.workspace.setup.needsLogin) await this.askAgain('Codex has been logged out.');
    else if (!this.asking) this.earlyKey.release();
  }

  /** The user has closed the dialog while logged out, and now enters a key. */
  private keyCaught(): void {
    const { main } = this.session;
    if (!this.asking && main.state.link !== 'opening') main.inBackground(this.open());
  }

  private async askAgain(problem: string): Promise<void> {
    const { main, workspace } = this.session;
    const { account, needsLogin } = workspace.setup;
    // Another provider's key is not Codex's login.
    const usesLogin = needsLogin || account?.type === 'chatgpt' || account?.type === 'apiKey';
    if (this.asking || !usesLogin || main.state.link !== 'attached') return;
    if (!(await this.ask('close', problem))) this.session.main.notify('info', 'Use /login when you want to log in.');
  }

  private reload(): Promise<void> {
    const { workspace, main } = this.session;
    return workspace.reloadSetup(main.state.settings.cwd || undefined);
  }
}

function isUnauthorized(error: unknown): boolean {
  if (!isObject(error)) return false;
  const { message, codexErrorInfo: info } = error;
  // Codex 0.141.0 gives the status only in words.
  if (String(message).startsWith('unexpected status 401 ')) return true;
  if (!isObject(info)) return info === 'unauthorized';
  return Object.values(info).some((details) => isObject(details) && details.httpStatusCode === 401);
}
