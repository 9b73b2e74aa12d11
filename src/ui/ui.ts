import { homedir } from 'node:os';
import type { ConfigValues } from '../codex/params.js';
import type { DisplayFlags } from '../flags.js';
import type { Input } from '../input/input.js';
import { actionFor, DEFAULT_KEYMAP, keyHint } from '../input/keymap.js';
import type { NoticeLevel } from '../protocol/event.js';
import { nextChangeIn } from '../run/shown.js';
import { Terminal } from '../terminal/terminal.js';
import type { Line } from '../text/line.js';
import { splitLine } from '../text/wrap.js';
import { createThread } from '../thread/thread.js';
import type { Detail, ViewContext } from '../view/context.js';
import type { Content, Display, Frame } from './frame.js';
import { HistoryPrinter } from './history-printer.js';
import { Lifetime } from './lifetime.js';
import { Overlays } from './overlays.js';
import { Pacer } from './pacer.js';

/** What is on screen: a session, or a run that is being watched. */
export interface Scene {
  content(): Content;
  /** A key that no dialog or page took. */
  input(input: Input): void;
  notify(level: NoticeLevel, text: string): void;
  beforeSuspend?(): void;
}

const NO_THREAD = createThread({ id: '' });
const NO_SCENE: Scene = {
  content: () => ({ main: NO_THREAD, shown: NO_THREAD, now: undefined }),
  input() {},
  notify() {},
};
const NEXT_DETAIL: Record<Detail, Detail> = { normal: 'full', full: 'compact', compact: 'normal' };

/** The store that the components read. State lives outside React, which is given a new frame when one is due. */
export class Ui {
  scene = NO_SCENE;
  readonly lifetime = new Lifetime();
  readonly terminal: Terminal;
  readonly overlays: Overlays = new Overlays(this);
  readonly printer: HistoryPrinter;
  /** Codex's `[tui]` table. */
  tuiSettings: ConfigValues = {};
  display: Display;
  frame: Frame;
  private readonly pacer = new Pacer(() => this.terminal.whenSteady(() => this.publish()));
  private readonly listeners = new Set<() => void>();
  private areColorsKnown = false;

  constructor({ detail, outputLines }: DisplayFlags) {
    this.terminal = new Terminal({
      input: (inputs) => this.receive(inputs),
      pasteRefused: () =>
        this.scene.notify('error', 'That paste is over 10 MB, so it was refused. Your draft is as it was.'),
      changed: () => this.fitTerminal(),
      hangUp: () => this.lifetime.endBySignal('SIGHUP'),
    });
    const { size, theme } = this.terminal;
    const transcriptKey = keyHint(DEFAULT_KEYMAP, 'global', 'open_transcript');
    const view = { detail, outputLines, width: size.columns, theme, home: homedir(), transcriptKey, animations: true };
    this.display = { view, height: size.rows, keymap: DEFAULT_KEYMAP, raw: false };
    this.printer = new HistoryPrinter(this.terminal.screen, () => this.display);
    this.frame = { ...this.display, ...this.scene.content(), printHistory: this.printer.flush };
    void this.terminal.identified.then(() => {
      this.areColorsKnown = true;
      this.fitTerminal();
    });
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  setDisplay(change: Partial<Display>): void {
    this.display = { ...this.display, ...change };
    this.redraw();
  }

  setView(change: Partial<ViewContext>): void {
    this.setDisplay({ view: { ...this.display.view, ...change } });
  }

  /** Applies to the history that is on screen and to all that follows. */
  setDetail(change: Partial<DisplayFlags>): void {
    this.setView(change);
    this.terminal.size.redrawHistory();
  }

  /** Raw output is for copying from scrollback, so the end of history is printed again in the new form. */
  setRaw(raw: boolean): void {
    this.setDisplay({ raw });
    this.terminal.size.redrawHistory(() => {
      this.terminal.screen.dropUnprinted();
      this.printer.reprint(this.scene.content().main);
    });
  }

  /** The global keys that every scene has. False for any other key. */
  handleDisplayKey(key: string): boolean {
    const { keymap, raw, view } = this.display;
    const action = actionFor(keymap, 'global', key);
    if (action === 'open_transcript') this.overlays.showTranscript();
    else if (action === 'toggle_raw_output') this.setRaw(!raw);
    else if (action === 'cycle_detail') this.setDetail({ detail: NEXT_DETAIL[view.detail] });
    else return false;
    return true;
  }

  redraw(withinMs = 0): void {
    this.pacer.within(withinMs);
  }

  /** For a flow of events, which is drawn at a steady rate. */
  redrawOnBeat(): void {
    this.pacer.onBeat();
  }

  /** Hands the terminal to another program for the length of `work`. */
  lend<Result>(work: () => Promise<Result>): Promise<Result> {
    this.overlays.markHidden();
    return this.terminal.lend(work);
  }

  /** Prints what is left of the main thread's history, as before another takes its place. */
  finishPrinting(): void {
    this.printer.catchUp(this.content().main);
    this.printer.flush();
  }

  async close(): Promise<void> {
    this.listeners.clear();
    await this.terminal.identified;
    this.pacer.cancel();
    this.finishPrinting();
    await this.terminal.close();
  }

  private receive(inputs: readonly Input[]): void {
    for (const input of inputs) {
      if (this.lifetime.isOver) return;
      if (input.type === 'key' && input.key === 'ctrl-z') this.suspend();
      else if (!this.overlays.handle(input)) this.scene.input(input);
    }
    this.pacer.now();
  }

  private suspend(): void {
    this.scene.beforeSuspend?.();
    this.finishPrinting();
    this.overlays.markHidden();
    void this.terminal.suspend();
  }

  private fitTerminal(): void {
    const { size, theme } = this.terminal;
    this.setDisplay({ height: size.rows, view: { ...this.display.view, width: size.columns, theme } });
  }

  /** Paths are shown from the main thread's folder. */
  private content(): Content {
    const content = this.scene.content();
    const { view } = this.display;
    const { cwd = view.cwd } = content.main.run.session;
    if (cwd !== view.cwd) this.display = { ...this.display, view: { ...view, cwd } };
    return content;
  }

  private publish(): void {
    const content = this.content();
    const { main, shown, pane, now } = content;
    const overlay = this.overlays.draw(shown);
    const prints = this.areColorsKnown && overlay?.kind !== 'page' && shown.id === main.id;
    const messageTail = prints ? this.printer.catchUp(main) : undefined;
    this.frame = { ...this.display, ...content, overlay, messageTail, printHistory: this.printer.flush };
    if (overlay?.kind === 'page') this.paintPage(overlay.rows);
    for (const listener of this.listeners) listener();
    const wait = pane && (nextChangeIn(pane.run, now) ?? (pane.agents.length > 0 ? 1000 : undefined));
    if (wait !== undefined) this.redraw(wait);
  }

  /** A page is one block of rows on a screen of its own, so there is nothing for Ink to lay out. */
  private paintPage(lines: readonly Line[]): void {
    const { columns, rows } = this.terminal.size;
    this.terminal.screen.draw(lines.flatMap((line) => splitLine(line, columns)).slice(-rows), true, columns);
  }
}
