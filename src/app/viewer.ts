import type { Input } from '../input/input.js';
import { actionFor, keyHint } from '../input/keymap.js';
import type { Source } from '../sources/source.js';
import type { App } from './app.js';
import { handleDisplayKey, setDisplay } from './display.js';
import type { AppState } from './state.js';
import { applyTuiSettings, savedTuiSettings } from './tui-settings.js';

// Progress and a replay's clock change with no event to announce them.
const POLL_MS = 200;

/** Feeds a source to the screen until it ends or, with `follow`, until the user leaves. */
export async function runViewer(app: App, source: Source, follow: boolean): Promise<void> {
  app.mode = { now: () => source.now(), input: (input) => handleViewerInput(app, source, input) };
  applyTuiSettings(app, await savedTuiSettings());
  const poll = setInterval(() => {
    if (source.progress?.() !== undefined || source.playback?.paused === false) app.redraw();
  }, POLL_MS).unref();
  try {
    for await (const events of source.events) {
      if (app.lifetime.isOver) return;
      app.dispatch(events);
    }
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

/** What the viewer's footer says: its state, then the keys that work here. */
export function viewerHints({ keymap, view, run }: AppState, source: Source): string[] {
  const { playback } = source;
  const progress = source.progress?.();
  const hint = (key: string | undefined, does: string): string[] => (key ? [`${key} ${does}`] : []);
  const playbackHints = playback
    ? [
        playback.paused ? 'Paused' : `${playback.speed}×`,
        ...hint(keyHint(keymap, 'viewer', 'toggle_pause'), playback.paused ? 'play' : 'pause'),
        ...hint(keyHint(keymap, 'viewer', 'step'), 'step'),
        ...hint(keyHint(keymap, 'viewer', 'faster'), 'faster'),
        ...hint(keyHint(keymap, 'viewer', 'slower'), 'slower'),
        ...hint(keyHint(keymap, 'viewer', 'next_turn'), 'next turn'),
      ]
    : [];
  return [
    ...(progress === undefined ? [] : [`Reading ${Math.floor(progress * 100)}%`]),
    ...(run.outcome && !playback ? [`Turn ${run.outcome}`] : []),
    ...(source.interrupt ? [] : hint(keyHint(keymap, 'viewer', 'quit'), 'to quit')),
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
