import { attachImage, withDraft } from '../../input/composer/draft.js';
import { type Composer, draftText, type Intent, isEmpty } from '../../input/composer/state.js';
import { emptyComposerAction, updateComposer } from '../../input/composer/update.js';
import type { Input } from '../../input/input.js';
import { actionFor } from '../../input/keymap.js';
import { pasteImage } from '../../system/clipboard-image.js';
import { editExternally } from '../../system/external-editor.js';
import { hasActiveGoal, isBusy } from '../../thread/thread.js';
import { releaseThread } from '../../workspace/stop.js';
import { headerCell } from '../../workspace/thread-from.js';
import type { CommandContext } from '../commands/context.js';
import { copyLastAnswer } from '../commands/copy.js';
import { toggleVim } from '../commands/display.js';
import { stepEffort, toggleFast } from '../commands/model.js';
import { setPlanMode } from '../commands/plan-mode.js';
import { answerQuestions } from '../commands/questions.js';
import { leave } from '../commands/quit.js';
import { takeOverWatched } from '../commands/reopen.js';
import { editEarlierMessage } from '../commands/rewind.js';
import { handleOutputKey } from '../viewing.js';
import { composerContext, takesMessages } from './content.js';
import type { Session } from './session.js';

const REWIND_HINT = 'esc again to edit previous message';
// Presses this soon after a turn were meant to stop it.
const LATE_ESCAPE_MS = 700;

/** The composer has the first claim on a key. What it leaves is for the session. */
export function handleSessionInput(session: Session, input: Input): void {
  const { ui, focus, hint } = session;
  const thread = focus.shown;
  const context = session.contextFor(thread);
  const key = input.type === 'key' ? input.key : undefined;
  session.hint = undefined;
  if (key !== undefined && switchThread(context, key)) return;
  if (!takesMessages(thread.state)) {
    if (key !== undefined && !ui.handleDisplayKey(key)) thread.inBackground(handleViewingKey(context, key));
    return;
  }
  const { composer: draft, intent } = updateComposer(thread.state.draft, input, composerContext(session, thread.state));
  thread.dispatch({ type: 'editDraft', draft });
  if (intent && intent.type !== 'unhandled') act(session, context, intent);
  else if (intent && key !== undefined && !ui.handleDisplayKey(key))
    thread.inBackground(handleKey(session, context, key, hint));
}

/** Alt+←/→ move by words in a draft, and between threads once there is no word left to move over. */
function switchThread({ thread, focus, ui }: CommandContext, key: string): boolean {
  const action = actionFor(ui.display.keymap, 'empty_composer', key);
  if ((action !== 'next_agent' && action !== 'previous_agent') || focus.family.length < 2) return false;
  const { text, cursor } = thread.state.draft.editor;
  if (takesMessages(thread.state) && cursor !== (action === 'next_agent' ? text.length : 0)) return false;
  focus.showNext(action === 'next_agent' ? 1 : -1);
  return true;
}

function act(
  { prompts, main }: Session,
  context: CommandContext,
  intent: Exclude<Intent, { type: 'unhandled' }>,
): void {
  const { thread } = context;
  const isCommand = intent.type !== 'remember' && intent.message.kind === 'command';
  prompts.add(intent.type === 'remember' ? intent.text : intent.message.text, { isSaved: !isCommand });
  main.inBackground(prompts.save(main.state));
  if (intent.type === 'remember') return;
  const { message } = intent;
  const awaitsTurnEnd = intent.type === 'queue';
  // Leaving waits for nothing, not even for Codex to start.
  if (isCommand && !awaitsTurnEnd && /^\/(?:quit|exit)$/.test(message.text)) thread.inBackground(leave(context));
  else if (awaitsTurnEnd && message.kind === 'shell' && !isBusy(thread.state))
    thread.dispatch({ type: 'returnToDraft', messages: [message] });
  else thread.dispatch({ type: 'enter', message, awaitsTurnEnd: awaitsTurnEnd || thread.state.link === 'opening' });
}

function handleKey(session: Session, context: CommandContext, key: string, hint: string | undefined): unknown {
  const { thread, ui, workspace } = context;
  const { run, link, draft, role } = thread.state;
  const { keymap } = ui.display;
  const action = actionFor(keymap, 'global', key) ?? actionFor(keymap, 'chat', key);
  const canStop = run.turn !== undefined || hasActiveGoal(thread.state);
  const isStopping = run.turn?.interrupting === true || link !== 'attached';
  const leaves = key === 'ctrl-c' || (key === 'ctrl-d' && isEmpty(draft));
  if (role === 'side' && leaves) return releaseThread(workspace, thread.id);
  if (action === 'interrupt_turn' && (canStop || link !== 'attached')) return thread.dispatch({ type: 'interrupt' });
  if (key === 'ctrl-c' && canStop && !isStopping) return thread.dispatch({ type: 'interrupt' });
  if (leaves) return leave(context);
  if (action === 'open_agents' || (role === 'main' && emptyComposerAction(draft, keymap, key) === 'open_board'))
    return context.board.show();
  if (key === 'ctrl-v' || key === 'ctrl-alt-v') return editDraftLater(context, pasteImage(process.env), attachImage);
  if (key === 'shift-tab')
    return run.turn ? undefined : whenAttached(session, (now) => setPlanMode(now, !now.thread.state.settings.planMode));
  if (key === 'esc') return escapeWhenIdle(session, context, hint);
  switch (action) {
    case 'open_external_editor':
      return editDraftLater(
        context,
        session.ui.lend(() => editExternally(draftText(draft), process.env)),
        withDraft,
      );
    case 'copy':
      return copyLastAnswer(context);
    case 'clear_terminal':
      return clearTerminal(context);
    case 'toggle_vim_mode':
      return toggleVim(context);
    case 'toggle_fast_mode':
      return whenAttached(session, (now) => toggleFast(now, ''));
    case 'edit_queued_message':
      return run.questions.length > 0 ? answerQuestions(context) : thread.dispatch({ type: 'editLastQueued' });
    case 'increase_reasoning_effort':
    case 'decrease_reasoning_effort':
      return whenAttached(session, (now) => stepEffort(now, action === 'increase_reasoning_effort' ? 1 : -1));
    default:
      return undefined;
  }
}

/** The keys of an agent, and of a thread that is only watched. */
function handleViewingKey(context: CommandContext, key: string): unknown {
  const { thread, workspace, focus, ui, overlays, board } = context;
  const { keymap } = ui.display;
  const { role, run, link } = thread.state;
  const stops = actionFor(keymap, 'chat', key) === 'interrupt_turn' && run.turn !== undefined && link === 'attached';
  const leaves = key === 'ctrl-c' || key === 'esc' || actionFor(keymap, 'viewer', key) === 'quit';
  if (stops) return thread.dispatch({ type: 'interrupt' });
  if (role === 'agent' && leaves) return focus.show(focus.main.state);
  if (thread.id !== focus.main.id && (key === 'up' || key === 'page-up')) return overlays.showTranscript();
  const opensBoard = actionFor(keymap, 'empty_composer', key) === 'open_board';
  // A run that is looked at from the board is closed on the way back there.
  if (role === 'main' && thread.id !== focus.main.id && (leaves || opensBoard)) {
    board.show();
    return releaseThread(workspace, thread.id);
  }
  if (opensBoard) return board.show();
  if (leaves && key !== 'esc') return leave(context);
  if (role === 'main' && (key === 'r' || key === 'f')) return takeOverWatched(context, key === 'r' ? 'resume' : 'fork');
  return handleOutputKey(ui, key);
}

/** A setting that is changed by a key while Codex starts applies to the thread that opens, ahead of its first prompt. */
function whenAttached(session: Session, work: (context: CommandContext) => Promise<void>): void {
  const run = (): void => session.focus.shown.inBackground(work(session.contextFor(session.focus.shown)));
  if (session.main.state.link === 'opening') session.focus.beforeNextThread(run);
  else run();
}

/** By the time that an editor or the clipboard has answered, another thread may be the main one. */
async function editDraftLater(
  { thread, workspace, focus }: CommandContext,
  answer: Promise<string>,
  edit: (draft: Composer, answer: string) => Composer,
): Promise<void> {
  const text = await answer;
  const target = workspace.find(thread.id) ? thread : focus.main;
  target.dispatch({ type: 'editDraft', draft: edit(target.state.draft, text) });
}

function clearTerminal({ thread, ui }: CommandContext): void {
  if (isBusy(thread.state)) thread.notify('error', 'Ctrl+L is disabled while a task is in progress.');
  else if (thread.state.role === 'main') ui.printer.clear(thread.state, headerCell(thread.state));
}

function escapeWhenIdle(session: Session, context: CommandContext, hint: string | undefined): unknown {
  const { thread, focus } = context;
  const { history, draft, run, role } = thread.state;
  const isLate = run.outcome === 'interrupted' && Date.now() - (history.at(-1)?.endedAt ?? 0) < LATE_ESCAPE_MS;
  if (isBusy(thread.state) || !isEmpty(draft) || isLate) return undefined;
  if (role === 'side') return focus.show(focus.main.state);
  if (hint === REWIND_HINT) return editEarlierMessage(context);
  if (history.some(({ kind }) => kind === 'user')) session.hint = REWIND_HINT;
  return undefined;
}
