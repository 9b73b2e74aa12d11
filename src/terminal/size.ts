import { setTimeout as sleep } from 'node:timers/promises';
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

/** The size that the terminal itself gave, and how long it took to say so. */
interface Measure {
  readonly columns: number;
  readonly rows: number;
  readonly delayMs: number;
}

const TMUX_DEVICE = 84;
const SETTLES_MS = 75;
/** A terminal that answers within this time cannot be dragged far before our next bytes reach it. */
const PROMPT_MS = 15;
/** Over a slower link, a drag is taken to have ended after this long, and three round trips, with no change. */
const SLOW_SETTLES_MS = 300;
/** Over a link slower still, history is left as the terminal has wrapped it. */
const SLOWEST_REWRAP_MS = 100;

/**
 * Follows the terminal's size. A resize erases the live area, and redraws history when it has settled. Both count rows
 * upwards, and would erase history if the window had widened again by the time that our bytes arrived.
 */
export class Size {
  columns: number;
  rows: number;
  /** tmux rewraps a pane at once, but tells its program up to a quarter of a second later. */
  mustBeAsked = false;
  isSettled = true;
  private reflow: Reflow;
  /** Counts resizes, so that a wait can tell whether one came. */
  private resizes = 0;
  private fewestRows = 0;
  /** What to run once history has been taken back, for each call of `redrawHistory`. */
  private redraws: (() => void)[] = [];
  private isDisposed = false;

  constructor(private readonly host: SizeHost) {
    this.columns = host.output.columns || 80;
    this.rows = host.output.rows || 24;
    this.reflow = host.env.TERM === 'linux' ? 'none' : 'with-cursor';
    host.output.on('resize', this.resized);
  }

  identify(device: Device): void {
    this.reflow = reflowOf(device);
    this.mustBeAsked = device.id === TMUX_DEVICE;
  }

  async ask(): Promise<void> {
    await this.measure();
  }

  /** Draws again the history that is on screen, as after a resize. `change` runs once that has been taken back. */
  redrawHistory(change: () => void = () => {}): void {
    this.redraws.push(change);
    if (!this.isSettled) return;
    this.isSettled = false;
    this.host.screen.eraseResized(this.reflow, this.columns, 0);
    void this.settle(this.columns, 0);
  }

  dispose(): void {
    this.isDisposed = true;
    this.host.output.off('resize', this.resized);
  }

  private get isOurs(): boolean {
    return this.host.isOurs() && !this.isDisposed;
  }

  private readonly resized = (): void => {
    if (this.mustBeAsked && this.isOurs) void this.ask();
    else this.set(this.host.output.columns || this.columns, this.host.output.rows || this.rows);
  };

  private set(columns: number, rows: number): void {
    if (columns === this.columns && rows === this.rows) return;
    const drawn = { columns: this.columns, rows: this.rows };
    this.columns = columns;
    this.rows = rows;
    this.resizes++;
    this.fewestRows = this.isSettled ? rows : Math.min(this.fewestRows, rows);
    if (!this.isOurs || !this.isSettled) return;
    this.isSettled = false;
    void this.eraseLiveArea(drawn.rows).then(() => this.settle(drawn.columns, SETTLES_MS));
  }

  private async measure(): Promise<Measure | undefined> {
    const askedAt = performance.now();
    const corner = this.isOurs ? await this.host.replies?.ask(ASK_SIZE, 'cursor') : undefined;
    if (corner && this.mustBeAsked) this.set(corner.column, corner.row);
    return corner && { columns: corner.column, rows: corner.row, delayMs: performance.now() - askedAt };
  }

  private async eraseLiveArea(drawnRows: number): Promise<void> {
    const heardAt = Date.now();
    this.host.screen.stopAnimation();
    let size = await this.measure();
    const delayMs = size?.delayMs ?? 0;
    for (let isMoving = delayMs > PROMPT_MS; isMoving && size; ) {
      const { resizes } = this;
      const { columns } = size;
      await sleep(SLOW_SETTLES_MS + 3 * size.delayMs, undefined, { ref: false });
      size = await this.measure();
      isMoving = this.resizes !== resizes || size?.columns !== columns;
    }
    const rowsLost = drawnRows - Math.min(this.fewestRows, size?.rows ?? drawnRows);
    if (this.isOurs)
      this.host.screen.eraseResized(this.reflow, size?.columns ?? this.columns, rowsLost, heardAt - delayMs);
  }

  private async settle(drawnColumns: number, quietMs: number): Promise<void> {
    const { host } = this;
    for (let waitMs = quietMs; !this.isDisposed; waitMs = SETTLES_MS) {
      const { resizes } = this;
      await sleep(waitMs);
      if (this.resizes !== resizes) continue;
      const rewraps = this.columns !== drawnColumns;
      const asks = this.isOurs && (rewraps || this.redraws.length > 0);
      // The cursor's row means nothing to us unless we know the size that goes with it.
      const [cursor, size] = await Promise.all([
        asks ? host.replies?.ask(ASK_CURSOR, 'cursor') : undefined,
        asks || this.mustBeAsked ? this.measure() : undefined,
      ]);
      if (this.resizes !== resizes) continue;
      // What is taken back is laid out at once, so the new width has to be known first.
      host.changed();
      const isSafe = size?.columns === this.columns && (size.delayMs < SLOWEST_REWRAP_MS || quietMs === 0);
      if (this.isOurs && cursor && isSafe) host.screen.takeBack(cursor.row - 1, this.columns, this.reflow);
      for (const change of this.redraws.splice(0)) change();
      this.isSettled = true;
      host.changed();
      return;
    }
  }
}
