import { ASK_CURSOR, ASK_SIZE } from './escapes.js';
import { type Device, type Reflow, reflowOf } from './reflow.js';
import type { Replies } from './replies.js';
import type { Screen } from './screen.js';
import type { TerminalStreams } from './streams.js';

export interface SizeHost extends Pick<TerminalStreams, 'output' | 'env'> {
  readonly screen: Screen;
  /** Absent when there is no keyboard for answers to come from. */
  readonly replies: Replies | undefined;
  /** False while another program has the terminal. */
  isOurs(): boolean;
  changed(): void;
}

const TMUX_DEVICE = 84;
const SETTLES_MS = 75;

/** Follows the terminal's size. A resize erases the live area at once, and redraws history when it has settled. */
export class Size {
  columns: number;
  rows: number;
  /** tmux rewraps a pane at once, but tells its program up to a quarter of a second later. */
  mustBeAsked = false;
  private reflow: Reflow;
  private settling: NodeJS.Timeout | undefined;
  private drawnColumns: number;

  constructor(private readonly host: SizeHost) {
    this.columns = this.drawnColumns = host.output.columns || 80;
    this.rows = host.output.rows || 24;
    this.reflow = host.env.TERM === 'linux' ? 'none' : 'with-cursor';
    host.output.on('resize', this.resized);
  }

  get isSettled(): boolean {
    return this.settling === undefined;
  }

  identify(device: Device): void {
    this.reflow = reflowOf(device);
    this.mustBeAsked = device.id === TMUX_DEVICE;
  }

  async ask(): Promise<void> {
    const corner = await this.host.replies?.ask(ASK_SIZE, 'cursor');
    if (corner) this.set(corner.column, corner.row);
  }

  /** Draws again the history that is on screen, as after a resize. `change` runs once that has been taken back. */
  redrawHistory(change?: () => void): void {
    this.host.screen.eraseResized(this.reflow, this.columns, 0);
    this.drawnColumns = 0;
    this.settleAfter(0, change);
  }

  dispose(): void {
    clearTimeout(this.settling);
    this.host.output.off('resize', this.resized);
  }

  private readonly resized = (): void => {
    if (this.mustBeAsked && this.host.isOurs()) void this.ask();
    else this.set(this.host.output.columns || this.columns, this.host.output.rows || this.rows);
  };

  private set(columns: number, rows: number): void {
    if (columns === this.columns && rows === this.rows) return;
    const rowsLost = this.rows - rows;
    this.columns = columns;
    this.rows = rows;
    if (!this.host.isOurs()) return;
    this.host.screen.eraseResized(this.reflow, columns, rowsLost);
    this.settleAfter(SETTLES_MS);
  }

  private settleAfter(delayMs: number, change?: () => void): void {
    const { host } = this;
    clearTimeout(this.settling);
    const timer = setTimeout(async () => {
      const rewraps = this.columns !== this.drawnColumns && (this.reflow !== 'none' || this.drawnColumns === 0);
      // The cursor's row means nothing to us unless we know the size that goes with it.
      const [cursor] = await Promise.all([
        rewraps && host.isOurs() ? host.replies?.ask(ASK_CURSOR, 'cursor') : undefined,
        this.mustBeAsked && host.isOurs() && this.ask(),
      ]);
      // What is taken back is laid out at once, so the new width has to be known first.
      host.changed();
      if (timer === this.settling && host.isOurs() && cursor) host.screen.takeBack(cursor.row - 1, this.columns);
      change?.();
      if (timer !== this.settling) return;
      this.drawnColumns = this.columns;
      this.settling = undefined;
      host.changed();
    }, delayMs);
    this.settling = timer;
  }
}
