import type { Input } from '../input/input.js';
import { sanitize } from '../text/sanitize.js';
import type { Theme } from '../text/theme.js';
import { colorDepth, colorsFromEnvironment } from './color-depth.js';
import * as escapes from './escapes.js';
import { type Features, featuresOf, withDevice } from './features.js';
import { createKeyParser, type Report } from './keys/parser.js';
import { notification } from './notification.js';
import { Replies } from './replies.js';
import { Screen } from './screen.js';
import { Size } from './size.js';
import { processStreams, type TerminalStreams } from './streams.js';

const WHEEL_ROWS = 3;

export interface TerminalListener {
  input(inputs: readonly Input[]): void;
  pasteRefused(): void;
  /** The size or the colours are different, or the terminal is ours again. */
  changed(): void;
  hangUp(): void;
}

/** The user's terminal while we have it: its modes, size, colours and keys. `close` puts it back as it was. */
export class Terminal {
  theme: Theme;
  features: Features;
  /** `tui.alternate_screen`. With `never`, a full-screen view pushes history up into scrollback instead. */
  alternateScreen: 'auto' | 'always' | 'never' = 'auto';
  focused = true;
  readonly screen = new Screen(this);
  readonly size: Size;
  /** Settles once the terminal has told its colours, or has had time to. */
  readonly identified: Promise<unknown>;
  private readonly keyboard: TerminalStreams['keyboard'];
  private readonly parser = createKeyParser((batch) => this.receive(batch));
  private readonly replies = new Replies((bytes) => this.write(bytes));
  private owned = false;
  private isLeaving = false;
  private title = '';
  /** The theme of what is on screen, once anything may be. */
  private drawnTheme: Theme | undefined;
  /** The job was killed while it was stopped, so the terminal is the shell's. */
  private isLost = false;

  constructor(
    private readonly listener: TerminalListener,
    private readonly streams: TerminalStreams = processStreams(),
  ) {
    const { output, keyboard, env } = streams;
    this.features = featuresOf(env);
    this.theme = {
      depth: colorDepth(output, env),
      ...colorsFromEnvironment(env),
      screenReader: this.features.screenReader,
    };
    this.keyboard = keyboard;
    this.keyboard
      ?.setEncoding('utf8')
      .on('data', this.parser.push)
      .on('end', listener.hangUp)
      .on('error', listener.hangUp);
    const replies = this.keyboard && this.replies;
    this.size = new Size({
      output,
      env,
      screen: this.screen,
      replies,
      isOurs: () => this.owned && !this.isLeaving,
      changed: listener.changed,
    });
    output.on('error', listener.hangUp);
    process.on('exit', this.release);
    this.acquire();
    this.identified = this.askColors().then(() => {
      this.drawnTheme = this.theme;
    });
  }

  get screenReader(): boolean {
    return this.features.screenReader;
  }

  get usesAlternateScreen(): boolean {
    return this.alternateScreen === 'auto' ? this.features.alternateScreen : this.alternateScreen === 'always';
  }

  get canDraw(): boolean {
    return this.owned && !this.isLeaving && this.size.isSettled;
  }

  /** Runs `draw` if the terminal is ours and has the size that we think it has. If not, `changed` follows. */
  whenSteady(draw: () => void): void {
    if (!this.canDraw) return;
    if (this.size.mustBeAsked) void this.size.ask().then(() => this.canDraw && draw());
    else draw();
  }

  write(bytes: string): void {
    if (bytes !== '') this.streams.output.write(bytes);
  }

  setTitle(title: string): void {
    if (title === this.title || !this.owned) return;
    this.title = title;
    this.write(`\x1b]0;${sanitize(title)}${escapes.BELL}`);
  }

  /** Shows `text` as a desktop notification, or rings the bell. `method` is the value of `tui.notification_method`. */
  notify(text: string, method?: unknown): void {
    this.write(notification(text, method, this.streams.env, this.features.multiplexer));
  }

  /** Hands the terminal to another program, or back to the shell, for the length of `work`. */
  async lend<Result>(work: () => Promise<Result>): Promise<Result> {
    // An answer still on its way would be typed into the other program.
    this.isLeaving = true;
    await this.replies.drained();
    this.isLeaving = false;
    this.release();
    try {
      return await work();
    } finally {
      if (!this.isLost) {
        this.screen.forgetHistory();
        this.acquire();
        void this.askColors();
        this.listener.changed();
      }
    }
  }

  /** Ctrl+Z. Raw mode turned the key's own signal off. */
  async suspend(): Promise<void> {
    if (process.platform === 'win32') return;
    // The call returns when the job is continued, or at once if no shell could continue it.
    await this.lend(async () => {
      const { suspendJob } = await import('../processes/suspend.js');
      this.isLost = (await suspendJob()) === 'ended';
    });
    // A stopped job is not told of a resize.
    process.kill(process.pid, 'SIGWINCH');
  }

  async close(): Promise<void> {
    this.isLeaving = true;
    this.size.dispose();
    await this.replies.drained();
    this.release();
    this.parser.dispose();
    this.keyboard?.off('data', this.parser.push).off('end', this.listener.hangUp);
    if (this.keyboard !== process.stdin) this.keyboard?.destroy();
    process.off('exit', this.release);
  }

  private async askColors(): Promise<void> {
    if (this.keyboard && this.owned && !this.isLeaving) await this.replies.ask(escapes.ASK_COLORS_AND_DEVICE, 'device');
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

  private receive(batch: readonly (Input | Report)[]): void {
    const inputs: Input[] = [];
    for (const each of batch) {
      if (each.type === 'key' || each.type === 'paste') inputs.push(each);
      else if (each.type === 'wheel')
        inputs.push(...Array<Input>(WHEEL_ROWS).fill({ type: 'key', key: each.direction }));
      else this.note(each);
    }
    if (inputs.length > 0) this.listener.input(inputs);
  }

  private note(report: Report): void {
    if (report.type === 'focus') this.focused = report.focused;
    if (report.type === 'pasteRefused') this.listener.pasteRefused();
    // Few terminals announce a switch between dark and light, but it is usually made in another window.
    if (report.type === 'colorsChanged' || (report.type === 'focus' && report.focused)) void this.askColors();
    if (report.type === 'wheelMode') this.screen.wheelWasOn = report.isOn;
    if (report.type === 'color' && String(this.theme[report.slot]) !== String(report.rgb)) {
      this.theme = { ...this.theme, [report.slot]: report.rgb };
    }
    if (report.type === 'device') {
      this.features = withDevice(this.features, report.id);
      this.size.identify(report);
      this.listener.changed();
      if (this.drawnTheme && this.drawnTheme !== this.theme && this.owned) {
        this.drawnTheme = this.theme;
        this.size.redrawHistory();
      }
    }
    this.replies.deliver(report);
  }
}
