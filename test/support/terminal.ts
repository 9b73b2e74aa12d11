import { EventEmitter } from 'node:events';
import { type IPty, spawn } from '@lydell/node-pty';
import unicode11 from '@xterm/addon-unicode11';
import xterm, { type IBufferLine, type IModes } from '@xterm/headless';
import { killTree } from './processes.js';
import { plainRow, styledRow } from './screen.js';

export const KEY = {
  enter: '\r',
  esc: '\x1b',
  tab: '\t',
  shiftTab: '\x1b[Z',
  backspace: '\x7f',
  up: '\x1b[A',
  down: '\x1b[B',
  right: '\x1b[C',
  left: '\x1b[D',
  altRight: '\x1b[1;3C',
  home: '\x1b[H',
  end: '\x1b[F',
  ctrl: (letter: string): string => String.fromCharCode(letter.charCodeAt(0) & 31),
  alt: (letter: string): string => `\x1b${letter}`,
};

export function pasted(text: string): string {
  return `\x1b[200~${text}\x1b[201~`;
}

export interface TerminalOptions {
  readonly cwd: string;
  readonly env: Record<string, string>;
  readonly cols?: number;
  readonly rows?: number;
  /** What colour queries are told; with `unknown` they get no reply. */
  readonly background?: 'dark' | 'light' | 'unknown';
}

export type Wanted = string | RegExp | ((visible: string) => boolean);

const INK_AND_PAPER = {
  dark: ['e5e5/e5e5/e5e5', '1e1e/1e1e/1e1e'],
  light: ['0000/0000/0000', 'ffff/ffff/ffff'],
  unknown: [],
};

/** A command in a real PTY, seen through a terminal emulator. */
export class Terminal {
  readonly screen: xterm.Terminal;
  readonly startedAt: number;
  /** Resolves once the command has ended and all that it wrote is on the screen. */
  readonly exited: Promise<{ exitCode: number; signal?: number }>;
  readonly stats = { bytes: 0, scrollbackWipes: 0, bells: 0, title: '', clipboard: [] as string[] };
  /** Everything that the command has written. */
  raw = '';
  /** What colour queries are told from now on. */
  background: NonNullable<TerminalOptions['background']>;
  readonly #child: IPty;
  readonly #frames = new EventEmitter().setMaxListeners(0);
  #ended = false;
  #cursorVisible = true;

  constructor([file = '', ...args]: readonly string[], options: TerminalOptions) {
    const { cwd, env, cols = 80, rows = 30, background = 'dark' } = options;
    this.screen = new xterm.Terminal({ cols, rows, scrollback: 200_000, allowProposedApi: true });
    this.screen.loadAddon(new unicode11.Unicode11Addon());
    this.screen.unicode.activeVersion = '11';
    this.background = background;
    this.#observe();
    this.startedAt = performance.now();
    this.#child = spawn(file, args, { cwd, env, cols, rows, name: env.TERM });
    this.#child.onData((data) => this.#receive(data));
    this.exited = new Promise((resolve) =>
      this.#child.onExit((status) => {
        this.#ended = true;
        this.screen.write('', () => resolve(status));
      }),
    );
  }

  get pid(): number {
    return this.#child.pid;
  }

  /** Scrollback and screen. */
  text(): string {
    return this.rows(plainRow).join('\n').trimEnd();
  }

  styled(): string {
    return this.rows(styledRow).join('\n').trimEnd();
  }

  visible(): string {
    return this.rows(plainRow, this.screen.buffer.active.baseY).join('\n').trimEnd();
  }

  rows<Row>(read: (line: IBufferLine) => Row, from = 0): Row[] {
    const buffer = this.screen.buffer.active;
    const lines = Array.from({ length: buffer.length - from }, (_, y) => buffer.getLine(from + y));
    return lines.filter((line) => line !== undefined).map((line) => read(line));
  }

  cursor(): { x: number; y: number; visible: boolean } {
    const { cursorX, cursorY } = this.screen.buffer.active;
    return { x: cursorX, y: cursorY, visible: this.#cursorVisible };
  }

  modes(): IModes & { alternateScreen: boolean } {
    return { ...this.screen.modes, alternateScreen: this.screen.buffer.active.type === 'alternate' };
  }

  press(keys: string): void {
    if (!this.#ended) this.#child.write(keys);
  }

  paste(text: string): void {
    this.press(pasted(text));
  }

  /** Presses each key once the one before has changed the screen or moved the cursor. */
  async type(text: string): Promise<void> {
    for (const character of text) {
      const [before, { x }] = [this.visible(), this.cursor()];
      this.press(character);
      await this.waitFor((visible) => visible !== before || this.cursor().x !== x);
    }
  }

  submit(text: string): void {
    this.paste(text);
    this.press(KEY.enter);
  }

  resize(cols: number, rows: number): void {
    this.screen.resize(cols, rows);
    this.#child.resize(cols, rows);
  }

  /** Resolves with the time at which a whole frame first satisfied `wanted`. */
  waitFor(wanted: Wanted, timeoutMs = 30_000): Promise<number> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.#frames.off('frame', check);
        reject(new Error(`Never saw ${wanted}. The screen:\n${this.visible()}`));
      }, timeoutMs).unref();
      const check = (): void => {
        if (this.screen.modes.synchronizedOutputMode || !holds(wanted, this.visible())) return;
        this.#frames.off('frame', check);
        clearTimeout(timer);
        resolve(performance.now());
      };
      this.#frames.on('frame', check);
      check();
    });
  }

  waitForGone(text: string): Promise<number> {
    return this.waitFor(
      Object.assign((visible: string) => !visible.includes(text), { toString: () => `the end of ${text}` }),
    );
  }

  /** Closes our end of the PTY, as a closed window or a dropped connection does. */
  hangUp(): void {
    (this.#child as IPty & { destroy(): void }).destroy();
  }

  async close(): Promise<void> {
    if (!this.#ended) killTree(this.pid);
    await this.exited;
  }

  #receive(data: string): void {
    this.raw += data;
    this.stats.bytes += Buffer.byteLength(data);
    this.screen.write(data, () => this.#frames.emit('frame'));
  }

  #observe(): void {
    const { screen, stats } = this;
    screen.onData((reply) => this.press(reply));
    screen.onBell(() => stats.bells++);
    screen.onTitleChange((title) => Object.assign(stats, { title }));
    for (const index of [0, 1]) {
      screen.parser.registerOscHandler(10 + index, () => {
        const rgb = INK_AND_PAPER[this.background][index];
        if (rgb) this.press(`\x1b]${10 + index};rgb:${rgb}\x1b\\`);
        return true;
      });
    }
    screen.parser.registerOscHandler(52, (data) => {
      stats.clipboard.push(Buffer.from(data.slice(data.indexOf(';') + 1), 'base64').toString());
      return true;
    });
    screen.parser.registerCsiHandler({ final: 'J' }, ([mode]) => {
      if (mode === 3) stats.scrollbackWipes++;
      return false;
    });
    for (const final of ['h', 'l']) {
      screen.parser.registerCsiHandler({ prefix: '?', final }, (modes) => {
        if (modes.includes(25)) this.#cursorVisible = final === 'h';
        return false;
      });
    }
  }
}

function holds(wanted: Wanted, visible: string): boolean {
  if (typeof wanted === 'function') return wanted(visible);
  return typeof wanted === 'string' ? visible.includes(wanted) : wanted.test(visible);
}
