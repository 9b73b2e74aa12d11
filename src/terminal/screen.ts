import { performance } from 'node:perf_hooks';
import { readable } from '../text/contrast.js';
import type { Line } from '../text/line.js';
import { paintLine } from '../text/paint.js';
import { labelled, undecorated } from '../text/spoken.js';
import type { Theme } from '../text/theme.js';
import * as escapes from './escapes.js';
import type { Features } from './features.js';
import { LiveArea } from './live-area.js';
import { type Reflow, reflowedHeight, rowsAboveCursor } from './reflow.js';
import { animate, beatAt } from './shimmer.js';

/** Some rows of history, with the means to draw them again after a resize. */
export interface Printout {
  readonly rows: readonly Line[];
  redraw(): readonly Line[];
}

export interface ScreenHost {
  readonly theme: Theme;
  readonly features: Features;
  readonly usesAlternateScreen: boolean;
  write(bytes: string): void;
}

// More than any screen shows.
const ROWS_REMEMBERED = 400;

/** History, written once into the terminal's own scrollback, and the live area beneath it. */
export class Screen {
  private readonly live = new LiveArea();
  private unprinted: Printout[] = [];
  /** With the width of the terminal when each was printed. */
  private recent: (Printout & { readonly columns: number })[] = [];
  private columns = 0;
  private alternate = false;
  private animation: NodeJS.Timeout | undefined;

  /** The terminal had the wheel send arrows before we asked, and other programs rely on that. */
  wheelWasOn = false;
  /** The bytes that give the wheel back, while a full-screen view has it. */
  private releaseWheel: (() => string) | undefined;

  constructor(private readonly host: ScreenHost) {}

  /** The rows go out with the next frame, so that a cell never shows twice or not at all. */
  print(printout: Printout): void {
    if (printout.rows.length > 0) this.unprinted.push(printout);
  }

  draw(rows: readonly Line[], fullScreen: boolean, columns: number): void {
    const { theme, features, usesAlternateScreen } = this.host;
    this.columns = columns;
    const alternate = fullScreen && usesAlternateScreen;
    let bytes = alternate ? '' : this.switchTo(false) + this.flushHistory();
    if (alternate) bytes += this.switchTo(true);
    const shown = rows.map((row) => this.adapt(row));
    bytes += this.takeWheel(fullScreen) + this.live.draw(shown, theme.depth, columns, features.hyperlinks);
    bytes += this.animationStep();
    // A few bytes reach the terminal at once, and need no bracket.
    if (bytes !== '') this.host.write(bytes.length < 100 ? bytes : escapes.BEGIN_UPDATE + bytes + escapes.END_UPDATE);
  }

  /** Leaves history alone on the main screen, with the cursor after it. */
  vacate(): void {
    this.stopAnimation();
    this.host.write(this.takeWheel(false) + this.switchTo(false) + this.flushHistory() + this.live.erase());
    this.live.forgetCursor();
  }

  /** Another program wrote to the screen, so what we printed is no longer just above the cursor. */
  forgetHistory(): void {
    this.recent = [];
  }

  clear(): void {
    this.unprinted = [];
    this.recent = [];
    this.host.write(this.switchTo(false) + this.live.erase() + escapes.ERASE_ALL);
  }

  /** Removes the live area from wherever a resize has moved it. */
  eraseResized(reflow: Reflow, columns: number, rowsLost: number, resizedAt?: number): void {
    this.stopAnimation();
    const erase = this.live.erase(rowsAboveCursor(this.live, reflow, columns, rowsLost, resizedAt));
    this.host.write(this.alternate ? escapes.ERASE_SCREEN : erase);
  }

  /** Takes back the history that is wholly on screen, in the `room` rows above the cursor, to be drawn again. */
  takeBack(room: number, columns: number, reflow: Reflow): void {
    if (this.alternate) return;
    let height = 0;
    const lastOutOfReach = this.recent.findLastIndex(({ rows, columns: printedAt }) => {
      const more = reflowedHeight(
        this.host.theme.screenReader ? rows.map((row) => this.adaptHistory(row)) : rows,
        reflow === 'none' ? printedAt : columns,
      );
      if (height + more > room) return true;
      height += more;
      return false;
    });
    const taken = this.recent.splice(lastOutOfReach + 1);
    this.unprinted = [...taken, ...this.unprinted].map(({ redraw }) => ({ rows: redraw(), redraw }));
    this.host.write(escapes.moveRows(-height) + escapes.ERASE_DOWN);
  }

  dropUnprinted(): void {
    this.unprinted = [];
  }

  /** A row as this terminal and its user can read it. */
  private adapt(row: Line): Line {
    const { theme } = this.host;
    return readable(theme.screenReader ? undecorated(row) : row, theme);
  }

  private adaptHistory(row: Line): Line {
    return this.host.theme.screenReader ? labelled(this.adapt(row)) : this.adapt(row);
  }

  /** While a full-screen view is open, the wheel scrolls it. Without an alternate screen it may reach real scrollback. */
  private takeWheel(wanted: boolean): string {
    const { releaseWheel } = this;
    if (!wanted) {
      this.releaseWheel = undefined;
      return releaseWheel?.() ?? '';
    }
    if (releaseWheel) return '';
    if (this.host.features.multiplexer) {
      this.releaseWheel = () => escapes.MOUSE_OFF;
      return escapes.MOUSE_ON;
    }
    if (!this.alternate) return '';
    this.releaseWheel = () => (this.wheelWasOn ? '' : escapes.WHEEL_AS_ARROWS_OFF);
    // Apple's Terminal prints the question's last letter, which the first row then covers.
    return `${escapes.ASK_WHEEL_AS_ARROWS}\r${escapes.WHEEL_AS_ARROWS_ON}`;
  }

  private switchTo(alternate: boolean): string {
    if (alternate === this.alternate) return '';
    const history = alternate ? this.flushHistory() : '';
    const erase = this.live.erase();
    this.alternate = alternate;
    // After a resize, tmux spills whatever is left on the alternate screen into scrollback.
    return history + erase + (alternate ? escapes.ENTER_ALTERNATE + escapes.HOME : escapes.LEAVE_ALTERNATE);
  }

  private flushHistory(): string {
    if (this.unprinted.length === 0) return '';
    const { theme, features } = this.host;
    let bytes = this.live.erase();
    for (const { rows } of this.unprinted) {
      bytes += `${rows.map((row) => paintLine(this.adaptHistory(row), theme.depth, features.hyperlinks)).join('\r\n')}\r\n`;
    }
    const printed = this.recent.concat(this.unprinted.map((printout) => ({ ...printout, columns: this.columns })));
    let kept = 0;
    const tooOld = printed.findLastIndex(({ rows }) => {
      kept += rows.length;
      return kept > ROWS_REMEMBERED;
    });
    this.recent = printed.slice(tooOld + 1);
    this.unprinted = [];
    return bytes;
  }

  private animationStep(): string {
    const { shimmers, cursor } = this.live;
    const beat = this.alternate ? undefined : beatAt(shimmers, performance.now(), this.host.theme);
    if (!beat) {
      this.stopAnimation();
      return '';
    }
    // A timer may fire a little early, which would waste a wake-up.
    this.animation ??= setTimeout(this.tick, Math.ceil(beat.lastsMs) + 1);
    return animate(shimmers, cursor.row, beat.time, this.host.theme);
  }

  private readonly tick = (): void => {
    this.animation = undefined;
    const bytes = this.animationStep();
    if (bytes !== '') this.host.write(bytes);
  };

  stopAnimation(): void {
    clearTimeout(this.animation);
    this.animation = undefined;
  }
}
