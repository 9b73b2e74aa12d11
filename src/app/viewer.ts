import { messageOf } from '../errors.js';
import { verdictLine } from '../export/verdict.js';
import type { Input } from '../input/input.js';
import { actionFor, keyHint } from '../input/keymap.js';
import type { Source } from '../run-files/source.js';
import { BOLD, span } from '../text/line.js';
import { homePath } from '../view/format.js';
import type { App } from './app.js';
import { handleDisplayKey, setDisplay } from './display.js';
import type { AppState } from './state.js';
import { applyTuiSettings, savedTuiSettings } from './tui-settings.js';

// Progress and a replay's clock change with no event to announce them.
const POLL_MS = 200;

/** Feeds a source to the screen until it ends or, with `follow`, until the user leaves. */
export async function runViewer(app: App, source: Source, follow: boolean): Promise<void> {
  let animations = true;
  const input = (input: Input): void => {
    handleViewerInput(app, source, input);
    // Nothing moves in a paused replay.
    if (source.playback) app.setView({ animations: animations && !source.playback.paused });
  };
  app.mode = { now: () => source.now() ?? (source.playback ? undefined : Date.now()), input };
  try {
    applyTuiSettings(app, await savedTuiSettings());
    animations = app.state.view.animations;
  } catch (error) {
    app.notify('warning', `Using the default keys and settings. ${messageOf(error).split('\n')[0]}`);
  }
  const poll = setInterval(() => {
    if (source.progress?.() !== undefined || source.playback?.paused === false) app.redraw();
  }, POLL_MS).unref();
  try {
    for await (const events of source.events) {
      if (app.lifetime.isOver) return;
      app.dispatch(events);
      if (!source.playback && events.length > 0 && events.every(({ at }) => at === undefined)) noteHearing(app);
    }
  } catch (error) {
    app.dispatch([{ type: 'inputEnded' }]);
    throw error;
  } finally {
    clearInterval(poll);
  }
  if (follow) return;
  const leaveOnceRead = (): void => {
    if (!app.state.pager) app.lifetime.end();
  };
  app.subscribe(leaveOnceRead);
  leaveOnceRead();
}

/** A backlog has no times, but a run can still be silent from the moment that we read it. */
function noteHearing(app: App): void {
  const { run } = app.state;
  if (run.turn) app.state = { ...app.state, run: { ...run, turn: { ...run.turn, lastEventAt: Date.now() } } };
}

/** Closes the source, and ends history with how the run stood. */
export async function closeViewer(app: App, source: Source): Promise<void> {
  await source.close();
  // Leaving ends a run that we started. Any other goes on, for all we know.
  if (source.interrupt && app.state.run.turn) app.dispatch([{ type: 'turnEnded', outcome: 'interrupted' }]);
  const { run, history } = app.state;
  for (const cell of run.active) history.push(cell);
  app.set({ run: { ...run, active: [] } });
  const verdict = run.turn ? [span('Stopped watching during the turn', BOLD)] : verdictLine(run);
  if (history.length > 0) app.add({ kind: 'report', lines: [verdict] });
}

/** The footer's first row: the viewer's state, and as much as the source has told of which run this is. */
export function viewerFacts({ view, run, history }: AppState, source: Source): string[] {
  const { playback } = source;
  const { model, effort, cwd, threadId } = run.session;
  const progress = source.progress?.();
  const isBlank = history.length === 0 && run.active.length === 0 && !run.turn && !run.outcome;
  const pace = playback && (playback.paused ? 'Paused' : `Replay ${playback.speed}×`);
  return [
    pace ?? (run.outcome && `Turn ${run.outcome}`),
    progress === undefined ? isBlank && !playback && 'Waiting for the run' : `Reading ${Math.floor(progress * 100)}%`,
    model && (effort ? `${model} ${effort}` : model),
    cwd && homePath(cwd, view.home),
    !model && threadId && `thread ${threadId}`,
  ].flatMap((fact) => fact || []);
}

/** The footer's second row: the keys that work here. */
export function viewerHints({ keymap, view }: AppState, source: Source): string[] {
  const { playback } = source;
  const speedKeys = [keyHint(keymap, 'viewer', 'faster'), keyHint(keymap, 'viewer', 'slower')];
  const hint = (key: string | undefined, does: string): string[] => (key ? [`${key} ${does}`] : []);
  const playbackHints = playback
    ? [
        ...hint(keyHint(keymap, 'viewer', 'toggle_pause'), playback.paused ? 'play' : 'pause'),
        ...hint(keyHint(keymap, 'viewer', 'step'), 'step'),
        ...hint(speedKeys.filter(Boolean).join('/'), 'speed'),
        ...hint(keyHint(keymap, 'viewer', 'next_turn'), 'next turn'),
      ]
    : [];
  return [
    ...(source.interrupt ? [] : hint(keyHint(keymap, 'viewer', 'quit'), playback ? 'quit' : 'to quit')),
    ...playbackHints,
    ...hint(view.transcriptKey, 'transcript'),
  ];
}

function handleViewerInput(app: App, source: Source, input: Input): void {
  if (input.type !== 'key' || handleDisplayKey(app, input.key)) return;
  const { keymap, view, run } = app.state;
  const action = actionFor(keymap, 'viewer', input.key);
  const interrupts = input.key === 'ctrl-c' || actionFor(keymap, 'chat', input.key) === 'interrupt_turn';
  if (interrupts && source.interrupt && !run.turn?.interrupting) {
    app.dispatch([{ type: 'interrupting', pending: true }]);
    source.interrupt();
  }
  // Leaving would end a run that we started, and a stray letter should not do that.
  else if (input.key === 'ctrl-c' || (action === 'quit' && !source.interrupt)) app.lifetime.end();
  else if (action === 'more_output') setDisplay(app, { outputLines: view.outputLines + 5 });
  else if (action === 'less_output') setDisplay(app, { outputLines: Math.max(1, view.outputLines - 5) });
  else if (action === 'toggle_pause') source.playback?.togglePause();
  else if (action === 'next_turn') source.playback?.skipTurn();
  else if (action === 'step' || action === 'faster' || action === 'slower') source.playback?.[action]();
}
