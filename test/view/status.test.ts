import { describe, expect, test } from 'vitest';
import type { CommandCell } from '../../src/run/cells.js';
import { EMPTY_RUN, type TurnStatus } from '../../src/run/run.js';
import { contextLeft, type Footer, footerLine } from '../../src/view/footer.js';
import { pendingLines } from '../../src/view/pending.js';
import { type StatusOptions, statusLines } from '../../src/view/status.js';
import { terminalListLines } from '../../src/view/terminals.js';
import { command, LONG, seq, texts, VIEW } from './cells.js';

const TURN: TurnStatus = {
  title: 'Working',
  startedAt: 0,
  lastEventAt: 0,
  interrupting: false,
  answering: false,
  awaitingApproval: [],
  pausedMs: 0,
};
const OPTIONS: StatusOptions = { now: 5000, interruptKey: 'esc', terminalHints: true };

function status(
  turn: Partial<TurnStatus>,
  options: Partial<StatusOptions> = {},
  terminals: CommandCell[] = [],
): string[] {
  const run = { ...EMPTY_RUN, turn: { ...TURN, ...turn }, terminals };
  return texts(statusLines(run, { ...VIEW, animations: true }, { ...OPTIONS, ...options }));
}

describe('status row', () => {
  test.each<[Partial<TurnStatus>, Partial<StatusOptions>, string[]]>([
    [{}, {}, ['• Working (5s • esc to interrupt)']],
    [{ pausedAt: 4000, pausedMs: 1000 }, { interruptKey: undefined }, ['• Working (3s)']],
    [{}, { now: undefined }, ['• Working (esc to interrupt)']],
    [{ startedAt: undefined }, { interruptKey: undefined }, ['• Working']],
    [{ interrupting: true, answering: true }, {}, ['• Interrupting (5s)']],
    [{ answering: true }, {}, []],
    [{ answering: true }, { now: 60_000 }, ['• Working (1m 00s • esc to interrupt)', '  └ No activity for 1m 00s']],
    [{ awaitingApproval: ['a'], pausedAt: 0 }, { now: 60_000 }, ['• Working (0s • esc to interrupt)']],
    [
      { retry: { message: 'Again', details: 'lost' }, answering: true },
      {},
      ['• Again (5s • esc to interrupt)', '  └ Lost'],
    ],
    [{ waitingOn: command('cat') }, {}, ['• Waiting for background terminal (5s • esc to interrupt)', '  └ cat']],
  ])('%j with %j', (turn, options, rows) => {
    expect(status(turn, options)).toEqual(rows);
  });

  test('details stop at three rows', () => {
    const rows = status({ retry: { message: 'Again', details: LONG.repeat(9) } });
    expect([rows.length, rows.at(-1)?.at(-1)]).toEqual([4, '…']);
  });

  test('background terminals are in the row, or take its place', () => {
    const terminals = [command('cat')];
    expect(status({}, {}, terminals)).toEqual([
      '• Working (5s • esc to interrupt) · 1 background terminal running · /ps to view…',
    ]);
    expect(status({ answering: true }, { terminalHints: false }, [...terminals, ...terminals])).toEqual([
      '  2 background terminals running',
    ]);
  });

  test('the bullet and the title shimmer apart; without animations there is no bullet', () => {
    const run = { ...EMPTY_RUN, turn: TURN };
    const [row] = statusLines(run, { ...VIEW, animations: true }, OPTIONS);
    expect(row?.map(({ style }) => style.shimmer === true)).toEqual([true, false, true, false, false]);
    expect(texts(statusLines(run, VIEW, OPTIONS))).toEqual(['Working (5s • esc to interrupt)']);
  });
});

describe('footer', () => {
  const FOOTER: Footer = {
    model: 'gpt-5.5',
    effort: undefined,
    cwd: '/h/demo',
    contextLeft: 98,
    planMode: false,
    cycleKey: 'shift+tab',
  };

  test.each<[Partial<Footer>, number, string]>([
    [{}, 80, '  gpt-5.5 default · ~/demo · 98% context left'],
    [{}, 40, '  gpt-5.5 default · ~/demo'],
    [{ shellMode: true }, 40, '  gpt-5.5 default · ~/demo  Shell mode'],
    [{}, 20, '  gpt-5.5 default'],
    [{ cwd: '/srv/some/long/path/to/the/project' }, 40, '  gpt-5.5 default · …/to/the/project'],
    [{ planMode: true }, 80, '  gpt-5.5 default · ~/demo · 98% context left   Plan mode (shift+tab to cycle)'],
    [{ planMode: true }, 60, '  gpt-5.5 default · ~/demo  Plan mode (shift+tab to cycle)'],
    [{ planMode: true }, 40, '  gpt-5.5 default · ~/demo   Plan mode'],
    [{ planMode: true, vimMode: 'normal', hint: 'Hi' }, 40, '  Hi           Vim: Normal | Plan mode'],
  ])('%j at %i columns', (fields, width, row) => {
    expect(texts([footerLine({ ...FOOTER, ...fields }, { ...VIEW, width })])).toEqual([row]);
  });

  test('the context left discounts what is always there', () => {
    const left = (used: number): unknown =>
      contextLeft({ input: 0, cachedInput: 0, output: 0, context: { used, window: 112_000 } });
    expect([left(5000), left(62_000), left(200_000), contextLeft(undefined)]).toEqual([100, 50, 0, undefined]);
  });
});

test('waiting messages show three rows each', () => {
  expect(
    texts(pendingLines({ steers: [seq(5)], queued: ['Then'], interruptKey: 'esc', editKey: 'alt + ↑' }, VIEW)),
  ).toEqual([
    '• Messages to be submitted after next tool call (press esc to interrupt and send',
    '  immediately)',
    '  ↳ 1',
    '    2',
    '    3',
    '    …',
    '',
    '• Queued follow-up inputs',
    '  ↳ Then',
    '    alt + ↑ edit last queued message',
  ]);
});

test('/ps lists 16 terminals with their last three lines', () => {
  const list = (terminals: CommandCell[]): string[] =>
    texts(terminalListLines(terminals, { ...VIEW, width: 60 })).slice(4);
  expect(list([])).toEqual(['  • No background terminals running.']);
  expect(list([command(`echo ${LONG}`, `${seq(4)}\n`)])).toEqual([
    '  • echo the quick well-known brown fox jumps over the [...]',
    '    ↳ 2',
    '      3',
    '      4',
  ]);
  expect(list(Array(18).fill(command('cat'))).slice(15)).toEqual(['  • cat', '  • ... and 2 more running']);
});
