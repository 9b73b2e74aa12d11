import path from 'node:path';
import type { TurnOutcome } from '../../protocol/event.js';
import { promptFor } from '../../requests/prompt.js';
import { hasActiveGoal, latestTurnCells, type OpenRequest, type Thread } from '../../thread/thread.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Ui } from '../ui.js';

/** As `tui.notifications` names them. */
export type AlertKind = 'agent-turn-complete' | 'approval-requested' | 'async-question';

/** Calls back a user who is in another window, by a notification and by the window's title. */
export class Alerts {
  constructor(
    private readonly workspace: Workspace,
    private readonly ui: Pick<Ui, 'terminal' | 'overlays' | 'tuiSettings'>,
  ) {}

  requested({ run, agentName }: Thread, request: OpenRequest): void {
    this.send('approval-requested', promptFor(request, { run, agent: agentName })?.title ?? '');
    this.ui.overlays.tellPager('Codex is waiting for your answer.');
  }

  questionsChanged(thread: Thread, before: Thread): void {
    const asked = thread.run.questions.find((question) => !before.run.questions.includes(question));
    if (!asked) return;
    this.send('async-question', `Codex asks: ${asked.title}`);
    this.ui.overlays.tellPager('Codex has a question for you.');
  }

  turnEnded(thread: Thread, outcome: TurnOutcome): void {
    // The next turn starts by itself.
    if (outcome === 'completed' && hasActiveGoal(thread)) return;
    const answer = latestTurnCells(thread).findLast((cell) => cell.kind === 'message');
    this.send('agent-turn-complete', outcome === 'completed' && answer ? answer.text : `Turn ${outcome}`);
  }

  /** As far as `[tui]` allows. */
  send(kind: AlertKind, text: string): void {
    const {
      notifications = true,
      notification_method: method,
      notification_condition: condition,
    } = this.ui.tuiSettings;
    const isWanted = Array.isArray(notifications) ? notifications.includes(kind) : notifications !== false;
    const { terminal } = this.ui;
    if (isWanted && (!terminal.focused || condition === 'always')) terminal.notify(text, method);
  }

  showTitle(main: Thread): void {
    const { threads } = this.workspace;
    const needsUser = threads.some(({ requests, run }) => requests.length + run.questions.length > 0);
    const activity = needsUser ? 'Action required' : threads.some(({ run }) => run.turn) && 'Working';
    const parts = [activity, main.run.session.name, path.basename(main.settings.cwd)];
    this.ui.terminal.setTitle(parts.filter(Boolean).join(' · '));
  }
}
