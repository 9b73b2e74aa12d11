import { verdictLine } from '../export/verdict.js';
import type { Input } from '../input/input.js';
import { actionFor, keyHint } from '../input/keymap.js';
import type { Event, NoticeLevel } from '../protocol/event.js';
import type { Run } from '../run/run.js';
import { type AgentWork, readAgents } from '../run-files/agents.js';
import type { Source } from '../run-files/source.js';
import { BOLD, span } from '../text/line.js';
import { Change } from '../thread/change.js';
import { createThread, type Thread } from '../thread/thread.js';
import type { Content } from './frame.js';
import { applySavedTuiSettings } from './tui-settings.js';
import type { Scene, Ui } from './ui.js';
import { handleOutputKey, hint, isAwaited, runFacts } from './viewing.js';

// Progress and a replay's clock change with no event to announce them.
const POLL_MS = 200;

/** The scene of a run that comes from a file, a pipe or `codex exec`. */
export class Viewer implements Scene {
  private thread = createThread({ id: 'viewed', link: 'watching' });
  private hasAnimations = true;

  constructor(
    private readonly ui: Ui,
    private readonly source: Source,
  ) {}

  get run(): Run {
    return this.thread.run;
  }

  /** Shows the source until it ends or, with `follow`, until the user leaves. */
  async play(follow: boolean): Promise<void> {
    const { ui, source } = this;
    await applySavedTuiSettings(ui);
    this.hasAnimations = ui.display.view.animations;
    const poll = setInterval(() => {
      if (source.progress?.() !== undefined || source.playback?.paused === false) ui.redraw();
    }, POLL_MS).unref();
    try {
      for await (const events of source.events) {
        if (ui.lifetime.isOver) return;
        this.record(events);
      }
    } catch (error) {
      this.record([{ type: 'inputEnded' }]);
      throw error;
    } finally {
      clearInterval(poll);
    }
    if (follow) return;
    const leaveOnceRead = (): void => {
      if (!ui.overlays.isPagerOpen) ui.lifetime.end();
    };
    ui.subscribe(leaveOnceRead);
    leaveOnceRead();
  }

  /** Closes the source, and ends history with how the run stood. */
  async close(): Promise<void> {
    await this.source.close();
    // Leaving ends a run that we started. Any other goes on, for all we know.
    if (this.source.interrupt && this.run.turn) this.record([{ type: 'turnEnded', outcome: 'interrupted' }]);
    const { history, run } = this.thread;
    this.thread = withClosingVerdict(
      this.thread,
      await readAgents(history.concat(run.active), [], run.session.threadId),
    );
  }

  content(): Content {
    const { thread, source, run } = this;
    const { keymap } = this.ui.display;
    // No file or pipe tells whether a terminal outlived its turn.
    const terminals = run.terminals.filter(({ status }) => status === 'running');
    const interruptKey = source.interrupt && keyHint(keymap, 'chat', 'interrupt_turn');
    const status = { run: { ...run, terminals }, agents: [], interruptKey };
    const now = run.turn && (source.now() ?? (source.playback ? undefined : Date.now()));
    return {
      main: thread,
      shown: thread,
      now,
      pane: { kind: 'viewer', ...status, facts: this.facts(), hints: this.hints() },
    };
  }

  input(input: Input): void {
    const { ui, source } = this;
    if (input.type !== 'key' || ui.handleDisplayKey(input.key) || handleOutputKey(ui, input.key)) return;
    const { keymap } = ui.display;
    const action = actionFor(keymap, 'viewer', input.key);
    const interrupts = input.key === 'ctrl-c' || actionFor(keymap, 'chat', input.key) === 'interrupt_turn';
    if (interrupts && source.interrupt && !this.run.turn?.interrupting) {
      this.record([{ type: 'interrupting', pending: true }]);
      source.interrupt();
    }
    // Leaving would end a run that we started, and a stray letter should not do that.
    else if (input.key === 'ctrl-c' || (action === 'quit' && !source.interrupt)) ui.lifetime.end();
    else if (action === 'toggle_pause') source.playback?.togglePause();
    else if (action === 'next_turn') source.playback?.skipTurn();
    else if (action === 'step' || action === 'faster' || action === 'slower') source.playback?.[action]();
    // Nothing moves in a paused replay.
    if (source.playback) ui.setView({ animations: this.hasAnimations && !source.playback.paused });
  }

  notify(level: NoticeLevel, text: string): void {
    const change = new Change(this.thread, Date.now());
    change.notify(level, text);
    this.thread = change.thread;
    this.ui.redraw();
  }

  private record(events: readonly Event[]): void {
    if (events.length === 0) return;
    const change = new Change(this.thread, Date.now());
    change.recordAll(events);
    const { run } = change.thread;
    // A backlog has no times, but a run can still be silent from the moment that we read it.
    if (run.turn && !this.source.playback && events.every(({ at }) => at === undefined)) {
      change.set({ run: { ...run, turn: { ...run.turn, lastEventAt: change.now } } });
    }
    this.thread = change.thread;
    if (events.some(isAwaited)) this.ui.redraw();
    else this.ui.redrawOnBeat();
  }

  private facts(): string[] {
    const { history, run } = this.thread;
    const { playback } = this.source;
    const progress = this.source.progress?.();
    const isBlank = history.length === 0 && run.active.length === 0 && !run.turn && !run.outcome;
    const pace = playback && (playback.paused ? 'Paused' : `Replay ${playback.speed}×`);
    const state = [
      pace ?? (run.outcome && `Turn ${run.outcome}`),
      progress === undefined ? isBlank && !playback && 'Waiting for the run' : `Reading ${Math.floor(progress * 100)}%`,
    ];
    return [...state.flatMap((fact) => fact || []), ...runFacts(run, this.ui.display.view)];
  }

  private hints(): string[] {
    const { keymap, view } = this.ui.display;
    const { playback, interrupt } = this.source;
    const speedKeys = [keyHint(keymap, 'viewer', 'faster'), keyHint(keymap, 'viewer', 'slower')];
    const playbackHints = playback
      ? [
          ...hint(keyHint(keymap, 'viewer', 'toggle_pause'), playback.paused ? 'play' : 'pause'),
          ...hint(keyHint(keymap, 'viewer', 'step'), 'step'),
          ...hint(speedKeys.filter(Boolean).join('/'), 'speed'),
          ...hint(keyHint(keymap, 'viewer', 'next_turn'), 'next turn'),
        ]
      : [];
    return [
      ...(interrupt ? [] : hint(keyHint(keymap, 'viewer', 'quit'), playback ? 'quit' : 'to quit')),
      ...playbackHints,
      ...hint(view.transcriptKey, 'transcript'),
    ];
  }
}

/** A watched thread as it is left in scrollback: what was still going on, and then how the run stood. */
export function withClosingVerdict(thread: Thread, agents: readonly AgentWork[]): Thread {
  const { run } = thread;
  const history = thread.history.concat(run.active);
  const verdict = run.turn
    ? [span('Stopped watching during the turn', BOLD)]
    : verdictLine(run, Number.POSITIVE_INFINITY, agents);
  const closing = history.length > 0 ? [{ kind: 'report' as const, id: 'verdict', lines: [verdict] }] : [];
  return { ...thread, history: history.concat(closing), run: { ...run, active: [] } };
}
