import type { TurnOutcome } from '../../protocol/event.js';
import { promptFor } from '../../requests/prompt.js';
import { hasActiveGoal, latestTurnCells, type OpenRequest, type Thread } from '../../thread/thread.js';
import type { Ui } from '../ui.js';

/** As `tui.notifications` names them. */
export type AlertKind = 'agent-turn-complete' | 'approval-requested' | 'async-question' | 'plan-mode-prompt';

/** Calls back a user who is in another window, by a notification. */
export class Alerts {
  constructor(private readonly ui: Pick<Ui, 'terminal' | 'overlays' | 'tuiSettings'>) {}

  requested({ run, agentName }: Thread, request: OpenRequest): void {
    const kind = request.method === 'item/tool/requestUserInput' ? 'plan-mode-prompt' : 'approval-requested';
    this.send(kind, promptFor(request, { run, agent: agentName })?.title ?? '');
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
    const cells = latestTurnCells(thread);
    const offersPlan = outcome === 'completed' && thread.settings.planMode && cells.some(({ kind }) => kind === 'plan');
    if (offersPlan && this.send('plan-mode-prompt', 'Implement this plan?')) return;
    const answer = cells.findLast((cell) => cell.kind === 'message');
    this.send('agent-turn-complete', outcome === 'completed' && answer ? answer.text : `Turn ${outcome}`);
  }

  /** False if `tui.notifications` leaves this kind out. */
  send(kind: AlertKind, text: string): boolean {
    const {
      notifications = true,
      notification_method: method,
      notification_condition: condition,
    } = this.ui.tuiSettings;
    const isWanted = Array.isArray(notifications) ? notifications.includes(kind) : notifications !== false;
    const { terminal } = this.ui;
    if (isWanted && (!terminal.focused || condition === 'always')) terminal.notify(text, method);
    return isWanted;
  }
}
