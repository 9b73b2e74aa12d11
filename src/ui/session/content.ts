// A session as the components are given it.
import type { ComposerContext } from '../../input/composer/state.js';
import { keyHint } from '../../input/keymap.js';
import { promptFor } from '../../requests/prompt.js';
import { activityOf } from '../../run/activity.js';
import { EMPTY_RUN, type Run } from '../../run/run.js';
import { elapsedMs } from '../../run/turns.js';
import { update } from '../../run/update.js';
import { findImage } from '../../system/image-path.js';
import { tierName } from '../../thread/settings.js';
import type { Thread } from '../../thread/thread.js';
import type { AgentRow } from '../../view/agent-rows.js';
import { contextLeft, type Footer } from '../../view/footer.js';
import { descendantsOf } from '../../workspace/agents.js';
import { COMMANDS } from '../commands/table.js';
import type { Content, ViewerPane } from '../frame.js';
import { hint, runFacts } from '../viewing.js';
import type { Session, Wait } from './session.js';

type Shown = Pick<
  Session,
  'workspace' | 'focus' | 'ui' | 'skills' | 'prompts' | 'hint' | 'wait' | 'home' | 'statusLine'
>;

export function sessionContent(session: Shown): Content {
  const { workspace, focus, ui } = session;
  const shown = focus.shown.state;
  const working = descendantsOf(workspace, shown.id).filter(({ run }) => run.turn);
  const wait = shown.run.turn && shown.link === 'attached' ? undefined : session.wait;
  const run = wait ? waitingRun(wait) : withWait(withAgentActivity(shown.run, working), session.wait);
  // Between turns nothing on screen depends on the time, so a key redraws only the composer.
  const now = run.turn || working.length > 0 ? Date.now() : undefined;
  const canInterrupt = shown.link === 'attached' && !wait;
  const status = {
    run,
    agents: working.map((agent) => agentRow(agent, now)),
    interruptKey: canInterrupt ? keyHint(ui.display.keymap, 'chat', 'interrupt_turn') : undefined,
  };
  const pane = takesMessages(shown)
    ? ({
        kind: 'composer',
        ...status,
        context: composerContext(session, shown),
        footer: footerOf(session, shown),
      } as const)
    : ({ kind: 'viewer', ...status, ...viewerRows(session, shown) } as const);
  // Under the board there is no thread to write to.
  const isBare = session.home !== undefined && shown.link === 'opening';
  const preview = shown.link === 'opening' ? focus.preview : undefined;
  return { main: focus.main.state, shown, preview, pane: isBare ? undefined : pane, now };
}

export function takesMessages({ role, link }: Thread): boolean {
  return role !== 'agent' && link !== 'watching';
}

export function composerContext({ ui, skills, prompts, workspace }: Shown, { settings }: Thread): ComposerContext {
  const { keymap, view } = ui.display;
  // A dropped image is on this machine, wherever the server is.
  const imagePath = (pasted: string): string | undefined =>
    findImage(pasted, workspace.isRemote ? process.cwd() : settings.cwd);
  return { keymap, width: view.width, commands: COMMANDS, skills, history: prompts.entries, imagePath };
}

function waitingRun({ title, since }: Wait): Run {
  const { run } = update(EMPTY_RUN, { type: 'turnStarted', at: since });
  return { ...run, turn: run.turn && { ...run.turn, title } };
}

/** During a turn, the clock and Esc stay the turn's. */
function withWait(run: Run, wait: Wait | undefined): Run {
  return run.turn && wait ? { ...run, turn: { ...run.turn, busy: { title: wait.title }, answering: false } } : run;
}

/** A turn whose agents are busy, or wait for the user, is not silent. */
function withAgentActivity(run: Run, agents: readonly Thread[]): Run {
  if (!run.turn || agents.length === 0) return run;
  const heard = agents.map(({ run: { turn }, requests }) =>
    requests.length > 0 ? Date.now() : (turn?.lastEventAt ?? 0),
  );
  return { ...run, turn: { ...run.turn, lastEventAt: Math.max(run.turn.lastEventAt ?? 0, ...heard) } };
}

function agentRow({ agentName = '', run, requests }: Thread, now: number | undefined): AgentRow {
  const needsAnswer = requests.length > 0;
  const activity = run.turn?.interrupting ? 'Interrupting' : (activityOf(run) ?? '');
  return {
    name: agentName,
    activity: needsAnswer ? 'Waiting for approval' : activity,
    elapsedMs: elapsedMs(run.turn, now),
    needsAnswer,
  };
}

function footerOf({ workspace, hint, statusLine }: Shown, thread: Thread): Footer {
  const { settings, draft, run, goal, role } = thread;
  const { model, effort, cwd, planMode } = settings;
  const server = workspace.isConnected ? workspace.connection.server : undefined;
  const vimMode = draft.vim?.mode;
  return {
    model,
    effort,
    tier: tierName(settings),
    cwd,
    host: server?.kind === 'remote' ? server.address.replace(/^wss?:\/\/|:\d+$|:\/\/.*/g, '') : undefined,
    contextLeft: contextLeft(run.usage),
    items: statusLine.items('status_line', thread),
    goal,
    aside: role === 'side' ? 'Side conversation (ctrl+c to close)' : undefined,
    planMode,
    cycleKey: 'shift+tab',
    vimMode: vimMode === 'visualLine' ? 'visual' : vimMode,
    shellMode: draft.shell,
    hint,
  };
}

function viewerRows({ focus, ui, home }: Shown, thread: Thread): Pick<ViewerPane, 'facts' | 'hints' | 'waitsFor'> {
  const { keymap, view } = ui.display;
  const { family } = focus;
  const { run, role, agentName, link } = thread;
  const agents = family.filter((each) => each.role === 'agent');
  const place = `${agents.findIndex(({ id }) => id === thread.id) + 1} of ${agents.length}`;
  const switchKeys = [
    keyHint(keymap, 'empty_composer', 'previous_agent'),
    keyHint(keymap, 'empty_composer', 'next_agent'),
  ];
  const asking = link === 'watching' && thread.id === focus.main.id ? family : [];
  return {
    waitsFor: asking.flatMap((each) =>
      each.requests.map((request) => promptFor(request, { run: each.run, agent: each.agentName })?.title ?? ''),
    ),
    facts: [
      role === 'agent' ? `Agent ${agentName} (${place})` : 'Read-only',
      ...(run.outcome ? [`Turn ${run.outcome}`] : []),
      ...runFacts(run, view),
    ],
    hints: [
      ...hint(keyHint(keymap, 'viewer', 'quit'), home || thread.id !== focus.main.id ? 'to go back' : 'to quit'),
      ...(role === 'main' ? ['r to resume', 'f to fork'] : []),
      ...(family.length > 1 ? hint(switchKeys.filter(Boolean).join('/'), 'agents') : []),
      ...hint(view.transcriptKey, 'transcript'),
    ],
  };
}
