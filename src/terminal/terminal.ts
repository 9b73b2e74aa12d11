import type { Input } from '../input/input.js';
import { sanitize } from '../text/sanitize.js';
import type { Theme } from '../text/theme.js';
import { colorDepth } from './color-depth.js';
import * as escapes from './escapes.js';
import { createKeyParser, type Report } from './key-parser.js';
import { openKeyboard } from './keyboard.js';
import { type Reflow, reflowOf } from './reflow.js';
import { Replies } from './replies.js';
import { Screen } from './screen.js';

export interface TerminalListener {
  input(inputs: readonly Input[]): void;
  pasteRefused(): void;
  /** The size or the colours are different, or the terminal is ours again. */
  changed(): void;
  hangUp(): void;
}

const TMUX_DEVICE = 84;
const RESIZE_SETTLES_MS = 75;

/** The user's terminal while we have it: its modes, size, colours and keys. `close` puts it back as it was. */
export class Terminal {
  theme: Theme = { depth: colorDepth(process.stdout, process.env) };
  columns = process.stdout.columns || 80;
  rows = process.stdout.rows || 24;
  focused = true;
  readonly screen = new Screen(
    (bytes) => this.write(bytes),
    () => this.theme,
  );
  /** Settles once the terminal has told its colours, or has had time to. */
  readonly identified: Promise<unknown>;
  private readonly keyboard = openKeyboard();
  private readonly parser = createKeyParser((batch) => this.receive(batch));
  private readonly replies = new Replies((bytes) => this.write(bytes));
  private reflow: Reflow = process.env.TERM === 'linux' ? 'none' : 'with-cursor';
  /** tmux rewraps a pane at once, but tells its program up to a quarter of a second later. */
  private asksSize = false;
  private owned = false;
  private resizing: NodeJS.Timeout | undefined;
  private drawnColumns = this.columns;
  private title = '';

  constructor(private readonly listener: TerminalListener) {
    this.keyboard
      ?.setEncoding('utf8')
      .on('data', this.parser.push)
      .on('end', listener.hangUp)
      .on('error', listener.hangUp);
    process.stdout.on('resize', this.resized).on('error', listener.hangUp);
    process.on('exit', this.release);
    this.acquire();
    this.identified = Promise.resolve(this.keyboard && this.replies.ask(escapes.ASK_COLORS_AND_DEVICE, 'device'));
  }

  get canDraw(): boolean {
    return this.owned && this.resizing === undefined;
  }

  /** Runs `draw` if the terminal is ours and has the size that we think it has. If not, `changed` follows. */
  whenSteady(draw: () => void): void {
    if (!this.canDraw) return;
    if (this.asksSize) void this.askSize().then(() => this.canDraw && draw());
    else draw();
  }

  write(bytes: string): void {
    if (bytes !== '') process.stdout.write(bytes);
  }

  setTitle(title: string): void {
    if (title === this.title || !this.owned) return;
    this.title = title;
    this.write(`\x1b]0;${sanitize(title)}${escapes.BELL}`);
  }

  /** Rings the bell or, with a text, asks the terminal for a desktop notification. */
  alert(text?: string): void {
    this.write(text === undefined ? escapes.BELL : `\x1b]9;Codex: ${sanitize(text)}${escapes.BELL}`);
  }

  /** Hands the terminal to another program, or back to the shell, for the length of `work`. */
  async lend<Result>(work: () => Promise<Result>): Promise<Result> {
    this.release();
    try {
      return await work();
    } finally {
      this.screen.forgetHistory();
      this.acquire();
      this.listener.changed();
    }
  }

  /** Ctrl+Z. Raw mode turned the key's own signal off. */
  async suspend(): Promise<void> {
    if (process.platform === 'win32') return;
    // The call returns when the job is continued, or at once if no shell could continue it.
    await this.lend(async () => process.kill(0, 'SIGTSTP'));
    // A stopped job is not told of a resize.
    process.kill(process.pid, 'SIGWINCH');
  }

  /** Draws again the history that is on screen. `change` runs once that has been taken back. */
  redrawHistory(change?: () => void): void {
    this.screen.eraseResized(this.reflow, this.columns, 0);
    this.drawnColumns = 0;
    this.settleAfter(0, change);
  }

  async close(): Promise<void> {
    clearTimeout(this.resizing);
    await this.replies.drained();
    this.release();
    this.parser.dispose();
    this.keyboard?.off('data', this.parser.push).off('end', this.listener.hangUp);
    if (this.keyboard !== process.stdin) this.keyboard?.destroy();
    process.stdout.off('resize', this.resized);
    process.off('exit', this.release);
  }

  private acquire(): void {
    this.owned = true;
    this.keyboard?.setRawMode(true).resume();
    if (this.keyboard) this.write(escapes.ENTER_MODES);
  }

  private readonly release = (): void => {
    if (!this.owned) return;
    this.owned = false;
    this.title = '';
    this.screen.vacate();
    this.write(escapes.LEAVE_MODES);
    this.keyboard?.setRawMode(false).pause();
  };

  private readonly resized = (): void => {
    if (this.asksSize && this.owned) void this.askSize();
    else this.setSize(process.stdout.columns || this.columns, process.stdout.rows || this.rows);
  };

  private async askSize(): Promise<void> {
    const corner = await this.replies.ask(escapes.ASK_SIZE, 'cursor');
    if (corner) this.setSize(corner.column, corner.row);
  }

  private setSize(columns: number, rows: number): void {
    if (columns === this.columns && rows === this.rows) return;
    const rowsLost = this.rows - rows;
    this.columns = columns;
    this.rows = rows;
    if (!this.owned) return;
    this.screen.eraseResized(this.reflow, columns, rowsLost);
    this.settleAfter(RESIZE_SETTLES_MS);
  }

  private settleAfter(delayMs: number, change?: () => void): void {
    clearTimeout(this.resizing);
    const timer = setTimeout(async () => {
      const rewraps = this.columns !== this.drawnColumns && (this.reflow !== 'none' || this.drawnColumns === 0);
      const canAsk = this.owned && this.keyboard !== undefined;
      // The cursor's row means nothing to us unless we know the size that goes with it.
      const [cursor] = await Promise.all([
        rewraps && canAsk ? this.replies.ask(escapes.ASK_CURSOR, 'cursor') : undefined,
        this.asksSize && canAsk && this.askSize(),
      ]);
      // What is taken back is laid out at once, so the new width has to be known first.
      this.listener.changed();
      if (timer === this.resizing && this.owned && cursor) this.screen.takeBack(cursor.row - 1, this.columns);
      change?.();
      if (timer !== this.resizing) return;
      this.drawnColumns = this.columns;
      this.resizing = undefined;
      this.listener.changed();
    }, delayMs);
    this.resizing = timer;
  }

  private receive(batch: readonly (Input | Report)[]): void {
    const inputs: Input[] = [];
    for (const each of batch) {
      if (each.type === 'key' || each.type === 'paste') inputs.push(each);
      else this.note(each);
    }
    if (inputs.length > 0) this.listener.input(inputs);
  }

  private note(report: Report): void {
    if (report.type === 'focus') this.focused = report.focused;
    if (report.type === 'pasteRefused') this.listener.pasteRefused();
    if (report.type === 'color') this.theme = { ...this.theme, [report.slot]: report.rgb };
    if (report.type === 'device') {
      this.reflow = reflowOf(report);
      this.asksSize = report.id === TMUX_DEVICE;
      this.listener.changed();
    }
    this.replies.deliver(report);
  }
}
