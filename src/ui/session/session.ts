import { setImmediate } from 'node:timers/promises';
import { chooseServer } from '../../codex/choose-server.js';
import { connect } from '../../codex/connection.js';
import type { Notification } from '../../codex/notifications.js';
import { UserError } from '../../errors.js';
import type { CodexFlags } from '../../flags.js';
import { syncPopup } from '../../input/composer/popup.js';
import type { Skill } from '../../input/composer/state.js';
import type { Input } from '../../input/input.js';
import type { NoticeLevel } from '../../protocol/event.js';
import { streamingMessage } from '../../run/commit.js';
import type { Line } from '../../text/line.js';
import type { ThreadAction, UserEffect } from '../../thread/actions.js';
import type { Thread } from '../../thread/thread.js';
import { agentWork } from '../../workspace/agent-work.js';
import { limitsIn, limitWarnings, type Warned } from '../../workspace/limits.js';
import { listSkills } from '../../workspace/skills.js';
import { closeWorkspace, isWorking } from '../../workspace/stop.js';
import type { ThreadHandle } from '../../workspace/thread-handle.js';
import { Workspace } from '../../workspace/workspace.js';
import type { CommandContext } from '../commands/context.js';
import { warnOfSkippedHooks } from '../commands/hooks.js';
import { offerToImplement } from '../commands/plan-mode.js';
import { runSlashCommand } from '../commands/run.js';
import type { Content } from '../frame.js';
import type { Scene, Ui } from '../ui.js';
import { withClosingVerdict } from '../viewer.js';
import { isAwaited } from '../viewing.js';
import { Alerts } from './alerts.js';
import type { BoardScreen } from './board.js';
import { sessionContent } from './content.js';
import { exitLines, unsentTexts } from './exit.js';
import { FileSearch } from './file-search.js';
import { Focus } from './focus.js';
import { handleSessionInput } from './keys.js';
import { Login } from './login.js';
import { PromptHistory } from './prompt-history.js';
import { Reconnector } from './reconnect.js';
import { RequestDialogs } from './request-dialogs.js';
import { useConnection } from './start.js';
import { StatusLine } from './status-line.js';

/** Something that the session waits for and that is no turn, such as Codex's start. */
export interface Wait {
  readonly title: string;
  readonly since: number;
}

/** A wait shorter than this is not worth a row. */
const WAIT_SHOWN_AFTER_MS = 700;
/** From the model's first response, if the turn goes on. */
const TITLE_AFTER_MS = 10_000;

/** The scene of an interactive session. It joins the workspace's threads to the screen and the keyboard. */
export class Session implements Scene {
  readonly workspace: Workspace;
  readonly focus: Focus;
  readonly prompts: PromptHistory;
  readonly alerts: Alerts;
  readonly statusLine: StatusLine;
  readonly login = new Login(this);
  /** The enabled skills, for the `$` popup. */
  skills: readonly Skill[] = [];
  /** Shown in the footer until the next key. */
  hint: string | undefined;
  wait: Wait | undefined;
  /** What stays in the shell. It is known once the session has closed. */
  exitLines: readonly Line[] = [];
  /** Set if the session began on the board. */
  home: { readonly keepSecrets?: boolean } | undefined;
  private board: Promise<BoardScreen> | undefined;
  private readonly requestDialogs: RequestDialogs;
  private readonly fileSearch: FileSearch;
  private checkedFolder: string | undefined;
  private warnedLimits: Warned = new Map();

  constructor(
    readonly ui: Ui,
    flags: CodexFlags,
  ) {
    const reconnector = new Reconnector(this);
    this.workspace = new Workspace(flags, {
      changed: (thread, before, action) => this.threadChanged(thread, before, action),
      effect: (thread, effect) => this.perform(thread, effect),
      notice: (level, text) => this.notify(level, text),
      lost: (reason) => reconnector.start(reason),
    });
    this.workspace.onNotification((notification) => this.receive(notification));
    this.focus = new Focus(this.workspace, ui, () => this.mainReplaced());
    this.prompts = new PromptHistory(this.workspace);
    this.alerts = new Alerts(ui);
    this.requestDialogs = new RequestDialogs(this.workspace, this.focus, ui.overlays);
    this.fileSearch = new FileSearch(this.workspace);
    this.statusLine = new StatusLine(this.workspace, ui);
    ui.subscribe(() => this.statusLine.showTitle(this.main.state));
  }

  get main(): ThreadHandle {
    return this.focus.main;
  }

  content(): Content {
    return sessionContent(this);
  }

  input(input: Input): void {
    if (this.login.earlyKey.holds(input, this.focus.shown.state.draft.editor)) return;
    handleSessionInput(this, input);
    this.fileSearch.follow(this.focus.shown);
  }

  notify(level: NoticeLevel, text: string): void {
    this.main.notify(level, text);
  }

  beforeSuspend(): void {
    const { isShared, threads } = this.workspace;
    if (isShared && threads.some(isWorking)) this.notify('info', 'Codex goes on working while codex-ink is suspended.');
  }

  /** What a command is given: the thread that it began on, and no more of the session than it may use. */
  contextFor(thread: ThreadHandle): CommandContext {
    const { workspace, ui, focus } = this;
    const board = { isHome: this.home !== undefined, show: this.showBoard };
    return {
      thread,
      workspace,
      ui,
      overlays: ui.overlays,
      focus,
      board,
      connect: this.connect,
      logIn: this.login.open,
      waitFor: this.waitFor,
    };
  }

  readonly showBoard = (note?: string): void => {
    this.board ??= import('./board.js').then(({ BoardScreen }) => new BoardScreen(this));
    this.board.then((board) => board.show(note)).catch(this.ui.lifetime.fail);
  };

  readonly connect = async (): Promise<void> => {
    const { workspace } = this;
    if (!workspace.isConnected || !workspace.client.isOpen)
      await useConnection(this, connect(chooseServer(workspace.flags), workspace.flags));
    if (workspace.setup.needsLogin && !(await this.login.open())) throw new UserError('Codex is not logged in.');
  };

  /** Says in the status row what is being waited for, if it takes long. */
  readonly waitFor = async <Result>(title: string, work: Promise<Result>): Promise<Result> => {
    const wait = { title, since: Date.now() };
    const timer = setTimeout(() => {
      this.wait = wait;
      this.ui.redraw();
    }, WAIT_SHOWN_AFTER_MS);
    try {
      return await work;
    } finally {
      clearTimeout(timer);
      if (this.wait === wait) this.wait = undefined;
      this.ui.redraw();
    }
  };

  /** Keeps what was written and never sent, and lets go of the server. */
  async close(): Promise<void> {
    const { workspace, main } = this;
    const unsent = workspace.threads.flatMap(unsentTexts);
    const isSaved = await this.prompts.saveUnsent(main.state, unsent);
    const hasStarted = main.state.link !== 'opening';
    if (main.state.link === 'watching') {
      const agents = await agentWork(workspace, main.state).catch(() => []);
      workspace.add(withClosingVerdict(main.state, agents));
    }
    await closeWorkspace(workspace);
    this.exitLines = exitLines(workspace, main.state, isSaved && hasStarted ? [] : unsent);
  }

  warnOfLimits(limits: Parameters<typeof limitsIn>[0]): void {
    this.statusLine.noteLimits(limitsIn(limits));
    const { texts, warned } = limitWarnings(limitsIn(limits), this.warnedLimits, Date.now());
    this.warnedLimits = warned;
    for (const text of texts) this.notify('warning', text);
  }

  private mainReplaced(): void {
    this.requestDialogs.sync();
    if (this.main.state.link === 'watching') return;
    this.main.inBackground(Promise.all([this.loadSkills(), this.prompts.save(this.main.state), this.checkFolder()]));
  }

  /** Says what will not work as configured, each time that the session comes to another folder. */
  private async checkFolder(): Promise<void> {
    const thread = this.main;
    if (thread.state.settings.cwd === this.checkedFolder) return;
    this.checkedFolder = thread.state.settings.cwd;
    // A queued prompt goes to Codex first.
    await setImmediate();
    for (const text of this.statusLine.warnings()) thread.notify('warning', text);
    await warnOfSkippedHooks({ workspace: this.workspace, thread });
  }

  private async loadSkills(): Promise<void> {
    const skills = await listSkills(this.workspace.client, this.main.state.settings.cwd);
    this.skills = skills.filter(({ enabled }) => enabled);
    // A skill's name may have been typed meanwhile.
    const draft = syncPopup(this.main.state.draft, { commands: [], skills: this.skills });
    if (draft.popup?.sigil === '$') this.main.dispatch({ type: 'editDraft', draft });
  }

  private threadChanged(thread: Thread, before: Thread, action: ThreadAction): void {
    if (thread.requests !== before.requests) this.requestDialogs.sync();
    if (thread.run.questions !== before.run.questions) this.alerts.questionsChanged(thread, before);
    if (thread.run.usage && !before.run.usage) this.nameThread(thread);
    if (action.type !== 'events') this.ui.redraw();
    else if (thread.id === this.focus.shown.id && (action.events.some(isAwaited) || beginsText(thread, before)))
      this.ui.redraw();
    // An agent's row shows none of its text.
    else if (thread.id === this.focus.shown.id || action.events.some(({ type }) => type !== 'delta'))
      this.ui.redrawOnBeat();
  }

  /** The helper would slow a short turn, so it waits for the end of one. If it fails, the thread has no name. */
  private nameThread(thread: Thread): void {
    const { role, messagesSent, run, history } = thread;
    const prompt = history.find((cell) => cell.kind === 'user')?.text;
    if (role !== 'main' || messagesSent === 0 || run.session.name || !prompt) return;
    const context = this.contextFor(this.workspace.handle(thread));
    this.workspace
      .until(() => !context.thread.state.run.turn, AbortSignal.timeout(TITLE_AFTER_MS))
      .then(async () => (await import('./thread-title.js')).giveTitle(context, prompt))
      .catch(() => {});
  }

  private perform(thread: Thread, effect: UserEffect): void {
    const handle = this.workspace.handle(thread);
    switch (effect.type) {
      case 'runCommand':
        void runSlashCommand(this.contextFor(handle), effect.message.text);
        break;
      case 'announceRequest':
        this.alerts.requested(thread, effect.request);
        if (
          thread.link === 'attached' &&
          !this.workspace.isShared &&
          !this.focus.family.some(({ id }) => id === thread.id)
        ) {
          this.notify('warning', 'Another thread needs an answer from you. /agents lists it.');
        }
        break;
      case 'announceTurnEnd':
        // A watched rollout replays its old turns' ends.
        if (thread.role === 'agent' || thread.link === 'watching') break;
        this.alerts.turnEnded(thread, effect.outcome);
        if (effect.outcome === 'completed' && thread.link === 'attached' && thread.id === this.main.id)
          handle.inBackground(offerToImplement(this.contextFor(handle)));
        break;
    }
  }

  private receive(notification: Notification): void {
    this.fileSearch.receive(notification);
    this.login.receive(notification);
    if (notification.method === 'account/rateLimits/updated') this.warnOfLimits(notification.params.rateLimits);
    if (notification.method === 'skills/changed' && this.main.state.link === 'attached')
      this.main.inBackground(this.loadSkills());
  }
}

/** The first words of a message are drawn at once. */
function beginsText(thread: Thread, before: Thread): boolean {
  return Boolean(streamingMessage(thread.run)?.text) && !streamingMessage(before.run)?.text;
}
