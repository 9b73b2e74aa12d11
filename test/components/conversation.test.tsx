import { stripVTControlCharacters } from 'node:util';
import { Box } from 'ink';
import { cleanup, render } from 'ink-testing-library';
import type { ReactNode } from 'react';
import { afterEach, expect, test } from 'vitest';
import { Conversation } from '../../components/Conversation.js';
import { CanvasContext, Rows } from '../../components/Rows.js';
import { EMPTY_COMPOSER } from '../../src/input/composer/state.js';
import { updateComposer } from '../../src/input/composer/update.js';
import { DEFAULT_KEYMAP, loadKeymap } from '../../src/input/keymap.js';
import { EMPTY_RUN } from '../../src/run/run.js';
import { update } from '../../src/run/update.js';
import { Canvas } from '../../src/terminal/canvas.js';
import type { Terminal } from '../../src/terminal/terminal.js';
import { type Line, lineText, span } from '../../src/text/line.js';
import { createThread, promptOf, type Thread } from '../../src/thread/thread.js';
import { COMMANDS } from '../../src/ui/commands/table.js';
import type { ComposerPane, Frame } from '../../src/ui/frame.js';
import { say } from '../transcript/reader.js';
import { command, failed, VIEW } from '../view/cells.js';

afterEach(cleanup);

const RUN = update(EMPTY_RUN, { type: 'turnStarted', at: 0 }).run;
const CONTEXT = { keymap: DEFAULT_KEYMAP, width: VIEW.width, commands: COMMANDS, skills: [], history: [] };
const FOOTER = { model: 'gpt-5.5', effort: undefined, cwd: '/work', planMode: false, cycleKey: 'shift+tab' };
const PANE: ComposerPane = {
  kind: 'composer',
  run: RUN,
  agents: [],
  interruptKey: 'esc',
  context: CONTEXT,
  footer: FOOTER,
};
const AGENTS = ['scout', 'tester', 'writer'].map((name) => ({
  name,
  activity: 'Running npm test',
  elapsedMs: 5000,
  needsAnswer: false,
}));

function frameOf(thread: Partial<Thread>, more: Partial<Frame> = {}): Frame {
  const shown = createThread({ id: 'main', run: RUN, ...thread });
  const display = { view: VIEW, height: 20, keymap: DEFAULT_KEYMAP, raw: false };
  return { ...display, main: createThread({ id: 'main' }), shown, pane: PANE, now: 2000, printHistory() {}, ...more };
}

const draftOf = (text: string) => updateComposer(EMPTY_COMPOSER, { type: 'paste', text }, CONTEXT).composer;

function asText(element: ReactNode, height?: number): string[] {
  const box = (
    <Box flexDirection="column" width={VIEW.width} maxHeight={height}>
      {element}
    </Box>
  );
  return stripVTControlCharacters(render(box).lastFrame() ?? '')
    .split('\n')
    .map((row) => row.trimEnd());
}

const draw = (frame: Frame): string[] => asText(<Conversation frame={frame} />, frame.height);

function paint(frame: Frame): string[] {
  let painted: readonly Line[] = [];
  const screen = { draw: (rows: readonly Line[]) => (painted = rows) };
  const canvas = new Canvas({
    canDraw: true,
    screen,
    size: { rows: frame.height, columns: VIEW.width },
  } as unknown as Terminal);
  asText(
    <CanvasContext value={canvas}>
      <Conversation frame={frame} />
    </CanvasContext>,
    frame.height,
  );
  canvas.paint(false);
  return painted.map((row) => lineText(row).trimEnd());
}

const LONG_HISTORY = Array.from({ length: 30 }, (_, number) => failed(`make ${number}`, 2));
const WAITING = {
  steers: [{ id: 's', message: promptOf('Now'), isSent: true }],
  queued: [{ message: promptOf('Later'), awaitsTurnEnd: true }],
};
const VIEWER = { kind: 'viewer', run: RUN, agents: [], facts: ['Agent scout'], hints: ['q to go back'] } as const;

test.for([
  ['a turn with agents and waiting messages', frameOf(WAITING, { pane: { ...PANE, agents: AGENTS } })],
  ['active cells', frameOf({ run: { ...RUN, active: [command('make', 'one\ntwo', { status: 'running' })] } })],
  ['a popup', frameOf({ draft: draftOf('/mod') })],
  [
    'a dialog over a draft',
    frameOf({ draft: draftOf('hello') }, { overlay: { kind: 'dialog', rows: [[span('Pick')]], keysGoTo: 'draft' } }),
  ],
  ["an agent's short history", frameOf({ id: 'agent', history: LONG_HISTORY.slice(0, 2) }, { pane: VIEWER })],
  ["an agent's long history", frameOf({ id: 'agent', history: LONG_HISTORY }, { pane: VIEWER })],
] as const)('the canvas and <Text> give the same rows for %s', ([, frame]) => {
  expect(paint(frame)).toEqual(draw(frame));
});

test('Rows cuts a row that is too wide, and loses none of it', () => {
  const lines = [[span('https://a.test/long')], [], [span('end')]];
  expect(asText(<Rows lines={lines} width={10} />)).toEqual(['https://a.', 'test/long', '', 'end']);
});

test("the main thread's history is printed, and another's is laid out up to the height of the screen", () => {
  let prints = 0;
  expect(draw(frameOf({ history: LONG_HISTORY }, { printHistory: () => prints++ })).join()).not.toContain('make');
  const rows = draw(frameOf({ id: 'agent', history: LONG_HISTORY }, { pane: VIEWER, printHistory: () => prints++ }));
  expect([rows.length, prints]).toEqual([20, 1]);
  expect(rows.join('\n')).toMatch(/make 28.*make 29.*Working \(2s\).*Agent scout/s);
});

test('only the tail of a message whose start is in scrollback is drawn', () => {
  const run = { ...RUN, active: [say('start and end'), command('make', '', { status: 'running' })] };
  const messageTail = { id: 'start and end', rows: [[span('  and end')]] };
  expect(draw(frameOf({ run }, { messageTail })).slice(0, 3)).toEqual(['  and end', '', '• Running make']);
});

test('agents sit under the status row, fold on a short screen, and get a heading once the turn has ended', () => {
  const pane = { ...PANE, agents: AGENTS };
  expect(draw(frameOf({}, { pane })).slice(1, 3)).toEqual([
    'Working (2s • esc to interrupt)',
    '  ↳ scout · Running npm test (5s)',
  ]);
  expect(draw(frameOf({}, { pane, height: 12 })).slice(2, 4)).toEqual([
    '  ↳ scout · Running npm test (5s)',
    '  ↳ … and 2 more',
  ]);
  expect(draw(frameOf({}, { pane, height: 9 }))).toContain('  ↳ 3 agents working');
  expect(draw(frameOf({}, { pane: { ...pane, run: EMPTY_RUN } }))[1]).toMatch(/^• 3 agents working · \/subagents/);
});

test('the status row, waiting messages and the composer stack, with hints that follow the keymap', () => {
  const frame = frameOf(WAITING, {
    keymap: loadKeymap({ chat: { edit_queued_message: 'f3' } }),
    pane: { ...PANE, interruptKey: 'f2' },
  });
  expect(draw(frame).join('\n')).toMatch(
    /Working \(2s • f2 to interrupt\).*press f2.*↳ Now.*↳ Later\s+f3 edit.*› Ask Codex.*gpt-5\.5/s,
  );
});

test('a popup takes the place of the footer, and a tall draft leaves a row for the status', () => {
  expect(draw(frameOf({ draft: draftOf('hello') })).at(-1)).toBe('  gpt-5.5 default · /work');
  expect(draw(frameOf({ draft: draftOf('/mod') })).join('\n')).not.toContain('gpt-5.5');
  const rows = draw(frameOf({ draft: draftOf(Array.from({ length: 40 }, (_, line) => `line ${line}`).join('\n')) }));
  expect(rows.join('\n')).toMatch(/Working.*line 39/s);
});

test('the footer shows the tier and the context that is left, and the modes at the right', () => {
  const footer = { ...FOOTER, tier: 'fast', contextLeft: 75, vimMode: 'visual', goal: { status: 'active' } } as const;
  const frame = frameOf({}, { pane: { ...PANE, footer }, view: { ...VIEW, width: 100 } });
  const text = stripVTControlCharacters(render(<Conversation frame={frame} />).lastFrame() ?? '');
  expect(text).toMatch(/gpt-5.5 default fast · \/work · 75% context left +Vim: Visual \| Pursuing goal$/);
});
