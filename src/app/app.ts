import { homedir } from 'node:os';
import type { Dialog } from '../dialogs/dialog.js';
import type { DisplayFlags } from '../flags.js';
import type { Input } from '../input/input.js';
import { DEFAULT_KEYMAP, keyHint } from '../input/keymap.js';
import type { Event } from '../protocol/event.js';
import type { Cell } from '../run/cells.js';
import { EMPTY_RUN, type Step } from '../run/run.js';
import { nextChangeIn } from '../run/shown.js';
import { addCell, type NewCell, updateAll } from '../run/update.js';
import { Terminal } from '../terminal/terminal.js';
import type { ViewContext } from '../view/context.js';
import { HistoryPrinter } from './history-printer.js';
import { Lifetime } from './lifetime.js';
import { handleOverlayInput } from './overlays.js';
import { Pacer } from './pacer.js';
import type { AppState, Frame } from './state.js';

/** What differs between talking to Codex and watching a run. */
export interface Mode {
  /** A key that no dialog or pager took. */
  input(input: Input): void;
  now(): number | undefined;
}

// Earlier cells are in the transcript. Printing a week of them would only bury the shell's scrollback.
const CELLS_REPRINTED = 300;

/** The store behind a screen. State lives here, outside React, which hears of it once a frame. */
export class App {
  mode: Mode = { input: () => {}, now: Date.now };
  readonly lifetime = new Lifetime();
  readonly terminal: Terminal;
  state: AppState;
  frame: Frame;
  lastInputAt = 0;
  private readonly printer: HistoryPrinter;
  private readonly pacer = new Pacer(() => this.terminal.whenSteady(() => this.publish()));
  private readonly listeners = new Set<() => void>();
  private colorsKnown = false;

  constructor(display: DisplayFlags) {
    this.terminal = new Terminal({
      input: (inputs) => this.receive(inputs),
      pasteRefused: () => this.notify('error', 'That paste is over 10 MB, so it was refused. Your draft is as it was.'),
      changed: () => this.fitTerminal(),
      hangUp: () => this.lifetime.endBySignal('SIGHUP'),
    });
    const { size, theme } = this.terminal;
    const { columns: width, rows: height } = size;
    const transcriptKey = keyHint(DEFAULT_KEYMAP, 'global', 'open_transcript');
    const { detail, outputLines } = display;
    const view = { detail, outputLines, width, theme, home: homedir(), transcriptKey, animations: true };
    this.state = { run: EMPTY_RUN, history: [], view, height, keymap: DEFAULT_KEYMAP, raw: false, dialogs: [] };
    this.frame = { ...this.state, now: undefined };
    this.printer = new HistoryPrinter(this.terminal.screen, () => this.state);
    void this.terminal.identified.then(() => {
      this.colorsKnown = true;
      this.fitTerminal();
    });
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  set(change: Partial<AppState>): void {
    this.state = { ...this.state, ...change };
    this.redraw();
  }

  setView(change: Partial<ViewContext>): void {
    this.set({ view: { ...this.state.view, ...change } });
  }

  redraw(withinMs = 0): void {
    this.pacer.within(withinMs);
  }

  dispatch(events: readonly Event[]): void {
    if (events.length === 0) return;
    this.advance(updateAll(this.state.run, events));
    if (events.some(isAwaited)) this.redraw();
    else this.pacer.onBeat();
  }

  add(cell: NewCell): void {
    this.advance(addCell(this.state.run, cell));
    this.redraw();
  }

  notify(level: 'info' | 'warning' | 'error', text: string, hint?: string): void {
    this.add({ kind: 'notice', level, text, hint });
  }

  /** Starts the transcript again with `cells`, and prints the last of them. What is in scrollback stays there. */
  replaceHistory(cells: readonly Cell[]): void {
    if (this.terminal.canDraw) this.printer.catchUp();
    this.set({ history: [...cells] });
    this.reprint();
  }

  /** Prints the end of history again, as after a change to how cells look. */
  reprint(): void {
    this.printer.restartAt(Math.max(0, this.state.history.length - CELLS_REPRINTED));
  }

  /** Shows a dialog in the composer's place. If `dismissed` is aborted first, the dialog goes and there is no result. */
  ask<Result>(dialog: Dialog<Result>): Promise<Result>;
  ask<Result>(dialog: Dialog<Result>, dismissed: AbortSignal): Promise<Result | undefined>;
  ask(dialog: Dialog<unknown>, dismissed?: AbortSignal): Promise<unknown> {
    return new Promise((resolve) => {
      const answer = (result: unknown): void => {
        this.set({ dialogs: this.state.dialogs.filter((open) => open.answer !== answer) });
        resolve(result);
      };
      dismissed?.addEventListener('abort', () => answer(undefined));
      this.set({ dialogs: [...this.state.dialogs, { dialog, answer }] });
    });
  }

  /** Prints what is left of history and gives the terminal back. */
  async close(): Promise<void> {
    this.listeners.clear();
    await this.terminal.identified;
    this.pacer.cancel();
    this.printer.catchUp();
    await this.terminal.close();
  }

  private advance({ run, committed }: Step): void {
    for (const cell of committed) this.state.history.push(cell);
    const { cwd = this.state.view.cwd } = run.session;
    const view = cwd === this.state.view.cwd ? this.state.view : { ...this.state.view, cwd };
    this.state = { ...this.state, run, view };
  }

  private receive(inputs: readonly Input[]): void {
    this.lastInputAt = Date.now();
    for (const input of inputs) {
      if (this.lifetime.isOver) return;
      if (input.type === 'key' && input.key === 'ctrl-z') void this.terminal.suspend();
      else if (!handleOverlayInput(this, input)) this.mode.input(input);
    }
    this.pacer.now();
  }

  private fitTerminal(): void {
    const { size, theme } = this.terminal;
    const { columns: width, rows: height } = size;
    this.set({ height, view: { ...this.state.view, width, theme } });
  }

  private publish(): void {
    // Between turns nothing on screen depends on the time, so a key redraws only the composer.
    const now = this.state.run.turn && this.mode.now();
    const prints = this.colorsKnown && !this.state.pager;
    this.frame = { ...this.state, now, messageTail: prints ? this.printer.catchUp() : undefined };
    for (const listener of this.listeners) listener();
    const wait = nextChangeIn(this.state.run, now);
    if (wait !== undefined) this.redraw(wait);
  }
}

/** The end of an answer or of a turn is what the user has been waiting for. */
function isAwaited(event: Event): boolean {
  return event.type === 'turnEnded' || (event.type === 'itemCompleted' && event.item.kind === 'message');
}
