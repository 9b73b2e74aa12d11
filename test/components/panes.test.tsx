import { stripVTControlCharacters } from 'node:util';
import { Box } from 'ink';
import { cleanup, render } from 'ink-testing-library';
import type { ReactNode } from 'react';
import { afterEach, expect, test } from 'vitest';
import { ActiveCells } from '../../components/ActiveCells.js';
import { ChatPane } from '../../components/ChatPane.js';
import { Composer } from '../../components/Composer.js';
import { Dialog } from '../../components/Dialog.js';
import { Footer } from '../../components/Footer.js';
import { Rows } from '../../components/Rows.js';
import { Transcript } from '../../components/Transcript.js';
import { ViewerPane } from '../../components/ViewerPane.js';
import type { Frame } from '../../src/app/state.js';
import { type ChatState, emptyChat } from '../../src/chat/chat.js';
import { composerContext } from '../../src/chat/keyboard/completions.js';
import { promptOf } from '../../src/chat/turns/turns.js';
import { selectDialog } from '../../src/dialogs/select.js';
import { updateComposer } from '../../src/input/composer/update.js';
import { DEFAULT_KEYMAP, loadKeymap } from '../../src/input/keymap.js';
import { EMPTY_RUN } from '../../src/run/run.js';
import { update } from '../../src/run/update.js';
import type { Source } from '../../src/run-files/source.js';
import { span } from '../../src/text/line.js';
import { openPager } from '../../src/transcript/pager.js';
import { say } from '../transcript/reader.js';
import { command, failed, VIEW } from '../view/cells.js';

afterEach(cleanup);

const FRAME: Frame = {
  run: update(EMPTY_RUN, { type: 'turnStarted', at: 0 }).run,
  history: [],
  view: VIEW,
  height: 12,
  keymap: DEFAULT_KEYMAP,
  raw: false,
  dialogs: [],
  now: 2000,
};
const SOURCE: Source = { events: (async function* () {})(), now: () => undefined, close: async () => {} };

const CHAT: ChatState = { ...emptyChat('/work'), settings: { model: 'gpt-5.5', cwd: '/work', planMode: false } };

function withText(text: string): ChatState {
  const { composer } = updateComposer(CHAT.composer, { type: 'paste', text }, composerContext(FRAME, CHAT));
  return { ...CHAT, composer };
}

function draw(element: ReactNode): string[] {
  const frame = render(<Box flexDirection="column">{element}</Box>).lastFrame();
  return stripVTControlCharacters(frame ?? '').split('\n');
}

test('Rows cuts a row that is too wide, and loses none of it', () => {
  expect(draw(<Rows lines={[[span('https://a.test/long')], [], [span('end')]]} width={10} />)).toEqual([
    'https://a.',
    'test/long',
    '',
    'end',
  ]);
});

test('ActiveCells draws only the tail of a message whose start is in scrollback', () => {
  const run = { ...FRAME.run, active: [say('start and end'), command('make', '', { status: 'running' })] };
  const tail = { id: 'start and end', rows: [[span('  and end')]] };
  expect(draw(<ActiveCells run={run} view={VIEW} messageTail={tail} />)).toEqual(['  and end', '', '• Running make']);
});

test('ViewerPane offers an interrupt only if its source can deliver one', () => {
  const watched = draw(<ViewerPane frame={FRAME} source={SOURCE} />);
  expect(watched).toContain('Working (2s)');
  expect(watched.at(-1)).toContain('q to quit');
  const started = draw(<ViewerPane frame={FRAME} source={{ ...SOURCE, interrupt: () => {} }} />);
  expect(started).toContain('Working (2s • esc to interrupt)');
});

test('ViewerPane does not claim that a terminal outlived its turn', () => {
  const run = { ...FRAME.run, turn: undefined, terminals: [command('serve', '', { status: 'background' })] };
  expect(draw(<ViewerPane frame={{ ...FRAME, run }} source={SOURCE} />).join()).not.toContain('running');
});

test('Transcript fills the screen with history and then the active cells', () => {
  const run = { ...FRAME.run, active: [command('tail log', 'live', { status: 'running' })] };
  const rows = draw(<Transcript state={{ ...FRAME, run, history: [failed('make', 2)] }} pager={openPager()} />);
  expect(rows).toHaveLength(FRAME.height);
  expect(rows.slice(1, 7)).toEqual(['$ make', '✗ (2)', '', '$ tail log', 'live', '~']);
});

test('Dialog keeps to the height of the screen', () => {
  const choices = Array.from({ length: 40 }, (_, value) => ({ label: `Choice ${value}`, value }));
  const rows = draw(<Dialog state={FRAME} open={{ dialog: selectDialog({ title: 'Pick', choices }), answer() {} }} />);
  expect(rows.length).toBeLessThanOrEqual(FRAME.height);
  expect(rows.join('\n')).toMatch(/Pick.*› 1\. +Choice 0/s);
});

test('ChatPane stacks the status row, waiting messages and the composer, with hints that follow the keymap', () => {
  const frame = { ...FRAME, keymap: loadKeymap({ chat: { interrupt_turn: 'f2' } }) };
  const steers = [{ id: 'steer', message: promptOf('Now'), sent: true }];
  const screen = draw(<ChatPane frame={frame} chat={{ ...CHAT, steers, queued: [promptOf('Later')] }} />).join('\n');
  expect(screen).toMatch(/Working \(2s • f2 to interrupt\).*press f2.*↳ Now.*↳ Later.*› Ask Codex.*gpt-5\.5/s);
});

test('Composer puts a popup where the footer was', () => {
  expect(draw(<Composer frame={FRAME} chat={withText('hello')} />).at(-1)).toBe('  gpt-5.5 default · /work');
  const screen = draw(<Composer frame={FRAME} chat={withText('/mod')} />).join('\n');
  expect(screen).toMatch(/› \/mod\s+\/model /);
  expect(screen).not.toContain('gpt-5.5');
});

test('Composer shows the end of a tall draft, and leaves a row for the status', () => {
  const draft = Array.from({ length: 40 }, (_, line) => `line ${line}`).join('\n');
  const rows = draw(<Composer frame={FRAME} chat={withText(draft)} />);
  expect(rows).toHaveLength(FRAME.height - 1);
  expect(rows).toContain('  line 39');
});

test('Footer shows the context that is left, and the modes at the right', () => {
  const usage = { input: 1, cachedInput: 0, output: 1, context: { used: 37_000, window: 112_000 } };
  const props = {
    settings: { ...CHAT.settings, planMode: true },
    usage,
    shellMode: false,
    view: { ...VIEW, width: 100 },
  };
  expect(draw(<Footer {...props} vimMode="visualLine" />)[0]).toMatch(
    /^ {2}gpt-5.5 default · \/work · 75% context left +Vim: Visual \| Plan mode \(shift\+tab to cycle\)$/,
  );
});
