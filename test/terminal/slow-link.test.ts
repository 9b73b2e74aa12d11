import { PassThrough, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import xterm from '@xterm/headless';
import { test } from 'vitest';
import { Terminal } from '../../src/terminal/terminal.js';
import { CARET, span } from '../../src/text/line.js';
import { splitLine, wrapLine } from '../../src/text/wrap.js';
import { found, numbers } from '../support/counting.js';

/** Our terminal and an emulator, with all that passes between them, resizes included, taking `delayMs`. */
function connect(delayMs: number) {
  const far = new xterm.Terminal({ cols: 100, rows: 24, allowProposedApi: true, convertEol: true });
  const keyboard = Object.assign(new PassThrough(), { setRawMode: () => keyboard });
  const write = (bytes: Buffer, _encoding: string, done: () => void): void => {
    setTimeout(() => far.write(bytes), delayMs);
    done();
  };
  const output = Object.assign(new Writable({ write }), { columns: 100, rows: 24 });
  far.onData((reply) => setTimeout(() => keyboard.write(reply), delayMs));
  far.onResize(({ cols }) => setTimeout(() => Object.assign(output, { columns: cols }).emit('resize'), delayMs));
  const draw = (): void => {
    const { columns } = terminal.size;
    const rows = numbers(1, 3).flatMap(() => splitLine([span('live '.repeat(19))], columns));
    if (terminal.canDraw) terminal.screen.draw([...rows, [span(`at ${columns}`), CARET]], false, columns);
  };
  const ignore = (): void => {};
  const terminal: Terminal = new Terminal(
    { input: ignore, pasteRefused: ignore, hangUp: ignore, changed: draw },
    { output, keyboard, env: {} },
  );
  const text = (): string => {
    const { active } = far.buffer;
    return Array.from({ length: active.length }, (_, y) => active.getLine(y)?.translateToString(true)).join('');
  };
  return { far, terminal, draw, text };
}

test.concurrent.for([
  [0, 20],
  [20, 20],
  [60, 40],
  [60, 200],
  [180, 120],
] as const)(
  'with %i ms of delay, a drag in steps of %i ms loses no row',
  async ([delayMs, stepMs], { expect, onTestFinished }) => {
    const { far, terminal, draw, text } = connect(delayMs);
    onTestFinished(() => terminal.close());
    for (const n of numbers(1, 40)) {
      const redraw = () => wrapLine([span(`<${n}> ${'word '.repeat(15)}[${n}]`)], terminal.size.columns);
      terminal.screen.print({ rows: redraw(), redraw });
    }
    draw();
    await expect.poll(text).toContain('at 100');
    for (const columns of [60, 40, 110, 50, 120, 45, 90]) {
      far.resize(columns, 24);
      await sleep(stepMs);
    }
    await expect.poll(text).toContain('at 90');
    // In doubt a row is repeated, and never erased.
    expect(new Set(found(text(), /<(\d+)>/g))).toEqual(new Set(numbers(1, 40)));
    expect(new Set(found(text(), /\[(\d+)]/g))).toEqual(new Set(numbers(1, 40)));
  },
);
