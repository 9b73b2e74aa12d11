import { stripVTControlCharacters } from 'node:util';
import { Box, Text } from 'ink';
import { cleanup, render } from 'ink-testing-library';
import type { ReactElement } from 'react';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { ActiveCells, Cell, StatusRow } from '../../components/index.js';
import { EMPTY_RUN, type Event, type Run } from '../../src/index.js';
import { updateAll } from '../../src/run/update.js';
import { say } from '../transcript/reader.js';
import { command, LONG, seq } from '../view/cells.js';

afterEach(cleanup);

const rowsOf = (frame = ''): string[] => stripVTControlCharacters(frame).split('\n');
const draw = (element: ReactElement): string[] => rowsOf(render(element).lastFrame());
const during = (...events: Event[]): Run => updateAll(EMPTY_RUN, [{ type: 'turnStarted', at: 0 }, ...events]).run;
const make = (status: 'running' | 'completed') => ({ ...command('make'), status, output: '' });

test('a cell needs no props but itself, and takes the display options', () => {
  const cell = command('seq 1 9', seq(9));
  expect(draw(<Cell cell={cell} />)).toEqual([
    '',
    '• Ran seq 1 9',
    '  └ 1',
    '    2',
    '    … +5 lines',
    '    8',
    '    9',
  ]);
  expect(draw(<Cell cell={cell} detail="compact" />)).toEqual(['', '• Ran seq 1 9']);
  expect(draw(<Cell cell={cell} outputLines={9} />)).toHaveLength(11);
});

test("a cell wraps at the host's terminal, or at the width of its box", () => {
  const cell = say(`${LONG} ${LONG}`);
  expect(draw(<Cell cell={cell} />)).toEqual(['', `• ${LONG}`, `  ${LONG}`]);
  const boxed = (
    <Box borderStyle="single" width={22} flexDirection="column">
      <Text>Host</Text>
      <Cell cell={say('one two three four five')} width={20} />
    </Box>
  );
  expect(draw(boxed).slice(1, -1)).toEqual([
    '│Host                │',
    '│                    │',
    '│• one two three four│',
    '│  five              │',
  ]);
});

test('foreign escape codes do not reach the host', () => {
  const frame = render(<Cell cell={command('x', '\x1b]0;title\x07\x1b[2Jsafe')} />).lastFrame();
  expect(frame).toContain('safe');
  expect(frame).not.toMatch(/title|\[2J/);
});

test('a call is active until it ends, but not while it waits for approval', () => {
  const started: Event = { type: 'itemStarted', item: make('running') };
  const { lastFrame, rerender } = render(
    <ActiveCells run={during(started, { type: 'approval', id: 'make', pending: true })} />,
  );
  expect(rowsOf(lastFrame())).toEqual(['']);
  rerender(<ActiveCells run={during(started, { type: 'delta', id: 'make', of: 'command', text: 'cc a.c\n' })} />);
  expect(rowsOf(lastFrame())).toEqual(['', '• Running make', '  └ cc a.c']);
  rerender(<ActiveCells run={during(started, { type: 'itemCompleted', item: make('completed') })} />);
  expect(rowsOf(lastFrame())).toEqual(['']);
});

test('the status row follows the turn, and offers only the interrupt that it is given', () => {
  expect(draw(<StatusRow run={EMPTY_RUN} />)).toEqual(['']);
  expect(draw(<StatusRow run={during()} now={5000} />)).toEqual(['', 'Working (5s)']);
  expect(draw(<StatusRow run={during()} now={60_000} interruptKey="esc" />)).toEqual([
    '',
    'Working (1m 00s • esc to interrupt)',
    '  └ No activity for 1m 00s',
  ]);
});

test('the status row keeps time by itself', async () => {
  vi.useFakeTimers({ now: 0, toFake: ['Date', 'setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const { lastFrame } = render(<StatusRow run={during()} />);
  await vi.waitFor(() => expect(vi.getTimerCount()).toBeGreaterThan(0));
  vi.advanceTimersByTime(3000);
  await vi.waitFor(() => expect(lastFrame()).toContain('(3s)'));
});
