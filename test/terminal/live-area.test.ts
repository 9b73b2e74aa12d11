import xterm from '@xterm/headless';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LiveArea } from '../../src/terminal/live-area.js';
import { rowsAboveCursor } from '../../src/terminal/reflow.js';
import { type Line, span } from '../../src/text/line.js';

const HISTORY = Array.from({ length: 20 }, (_, row) => `old ${row}`);
const CARET: Line = [span('> '), { ...span(''), mark: 'caret' }];

function frameOf(...texts: string[]): Line[] {
  return [...texts.map((text): Line => [span(text)]), CARET];
}

test.each([
  ['grows', frameOf('a', 'b'.repeat(35), 'c'.repeat(35), 'd'.repeat(35))],
  ['has a full row with emoji', frameOf(`${'a'.repeat(38)}🙂`, 'b')],
  ['is rewritten', frameOf('a'.repeat(35), 'b'.repeat(35))],
])('no history is erased when a frame that %s reaches a terminal that has just narrowed', async (_, late) => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const terminal = new xterm.Terminal({ cols: 40, rows: 12, convertEol: true, allowProposedApi: true });
  const write = (bytes: string) => new Promise<void>((done) => terminal.write(bytes, done));
  const area = new LiveArea();
  await write(`${HISTORY.join('\n')}\n${area.draw(frameOf('a', 'b'), 24, 40)}`);
  terminal.resize(20, 12);
  await write(area.draw(late, 24, 40) + area.erase(rowsAboveCursor(area, 'xterm.js', 20, 0)));
  const { active } = terminal.buffer;
  const rows = Array.from({ length: active.length }, (_, y) => active.getLine(y)?.translateToString(true));
  expect(rows.filter(Boolean)).toEqual(HISTORY);
});

test('a full row whose width terminals dispute cannot spill onto the next', () => {
  const draw = (text: string) => new LiveArea().draw([[span(text)]], 24, 10);
  expect(draw('12345678🙂')).toContain('\x1b[?7l12345678🙂\x1b[?7h');
  expect(draw('12345678日')).not.toContain('\x1b[?7l');
});
