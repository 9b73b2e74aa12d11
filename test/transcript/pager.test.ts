import { describe, expect, test } from 'vitest';
import { loadKeymap } from '../../src/input/keymap.js';
import type { Cell } from '../../src/run/cells.js';
import { withPagerNotice } from '../../src/transcript/pager.js';
import { command, explore, failed, seq } from '../view/cells.js';
import { prompt, Reader, say } from './reader.js';

const PATCH: Cell = {
  kind: 'patch',
  id: 'patch',
  status: 'completed',
  changes: [{ kind: 'add', path: '/h/demo/a.txt', diff: 'hello\n' }],
};
const filler = (): Cell => command('seq 1 30', seq(30));

describe('the screen', () => {
  test("is Codex's, with output at column 0", () => {
    const reader = new Reader([command('seq 1 2', seq(2), { durationMs: 4 }), failed('make', 2, 'no target\n')]);
    expect(reader.rows).toEqual([
      `/ T R A N S C R I P T${' /'.repeat(29)}`,
      ...['$ seq 1 2', '1', '2', '✓ • 4ms', '', '$ make', 'no target', '✗ (2)', '~', '~'],
      `${'─'.repeat(73)} 100% ─`,
      ' ↑/↓ to scroll   pgup/pgdn to page   home/end to jump',
      ' q to quit   / to search   f/F failure   p/P prompt   d/D patch',
      ' ←/→ to pick a cell   c to copy its command   o to copy its output',
    ]);
  });

  test('fits 20 by 5, under another title and from the top', () => {
    const reader = new Reader([filler()], { width: 20, height: 5 }, { title: 'Diff', at: 'top' });
    expect(reader.rows).toEqual(['/ D I F F / / / / /', '$ seq 1 30', '1', `${'─'.repeat(15)} 0% ─`, ' q to quit']);
  });

  test('hints and keys follow the keymap', () => {
    const reader = new Reader([], { keymap: loadKeymap({ pager: { close: 'x', scroll_up: [], scroll_down: [] } }) });
    expect(reader.rows.at(-3)).toBe(' pgup/pgdn to page   home/end to jump');
    expect(reader.rows.at(-2)).toMatch(/^ x to quit/);
    expect([reader.press('q').intent, reader.press('x').intent]).toEqual([undefined, { type: 'close' }]);
  });

  test('gives a start time only where the source has one', () => {
    const at = new Date(2026, 5, 1, 9, 30, 5).getTime();
    const cells = [command('a', '', { endedAt: at }), { ...PATCH, startedAt: at, endedAt: at + 2500 }];
    expect(new Reader(cells).body.slice(0, 3)).toEqual(['$ a', '✓', '09:30:05 • 2.50s'.padStart(80)]);
  });

  test('shows a notice until the next key', () => {
    const reader = new Reader([]);
    reader.pager = withPagerNotice(reader.pager, 'Copied');
    expect(reader.status).toBe('Copied');
    expect(reader.press('up').status).toContain('to pick a cell');
  });
});

describe('scrolling', () => {
  test('moves by rows, pages and half pages, and stops at the ends', () => {
    const reader = new Reader([command('seq 1 100', seq(100))]);
    const tops = ['down', 'up', 'page-up', 'ctrl-u', 'home', 'up', 'space', 'ctrl-d', 'end'].map(
      (key) => reader.press(key).body[0],
    );
    expect(tops).toEqual(['92', '91', '81', '76', '$ seq 1 100', '$ seq 1 100', '10', '15', '92']);
  });

  test('follows live output only while at the bottom', () => {
    const reader = new Reader([filler()]);
    const print = (count: number): Cell[] => [command('tail', seq(count), { status: 'running' })];
    reader.content.active = print(50);
    expect(reader.body.at(-1)).toBe('50');
    reader.press('up').content.active = print(51);
    expect(reader.body.at(-1)).toBe('49');
    reader.press('down', 'down').content.active = print(60);
    expect(reader.body.at(-1)).toBe('60');
  });

  test('keeps its place in wrapped text through a resize', () => {
    const words = Array.from({ length: 600 }, (_, index) => `w${index}`).join(' ');
    const reader = new Reader([command('words', words)]).press('home', 'page-down');
    const [word] = reader.body[0]?.split(' ') ?? [];
    expect(reader.resize(33).body[0]?.split(' ')).toContain(word);
    expect(reader.resize(80).body[0]?.split(' ')[0]).toBe(word);
  });

  test('reads only the cells in sight, however many there are', () => {
    const read = new Set<string | symbol>();
    const cells = Array.from({ length: 100_000 }, (_, index) => command(`job ${index}`));
    const reader = new Reader(new Proxy(cells, { get: (all, key) => read.add(key) && Reflect.get(all, key) }));
    expect(reader.body).toContain('$ job 99999');
    expect(reader.press('home').body[0]).toBe('$ job 0');
    expect(read.size).toBeLessThan(20);
  });
});

describe('jumps', () => {
  const cells = (): Cell[] => [
    ...[prompt('first'), failed('make', 2), filler(), PATCH, prompt('second'), filler()],
    ...[explore(command('cat a', seq(30)), failed('cat b', 1), failed('rg x', 1)), filler()],
  ];

  test('go from failure to failure, also inside an explore cell, and round the ends', () => {
    const reader = new Reader(cells());
    const stops = ['shift-f', 'shift-f', 'shift-f', 'f', 'f'].map((key) => reader.press(key).cursorRow);
    expect(stops).toEqual(['$ cat b', '$ make', '$ cat b', '$ make', '$ cat b']);
    expect(reader.press('f').status).toBe('Continued from the top');
  });

  test('go to prompts and patches', () => {
    const reader = new Reader(cells()).press('home');
    const stops = ['p', 'p', 'shift-d', 'shift-p'].map((key) => reader.press(key).cursorRow);
    expect(stops).toEqual(['› first', '› second', '• Added a.txt (+1 -0)', '› first']);
  });

  test('go from file to file in a diff', () => {
    const changes = ['a', 'b'].map((path) => ({ kind: 'add', path, diff: `in ${path}\n${seq(30)}` }) as const);
    const reader = new Reader([{ kind: 'diff', id: 'd', title: 'Changes', changes }], {}, { at: 'top' });
    expect(reader.body.slice(0, 4)).toEqual(['• Changes (+62 -0)', '', '  └ a (+31 -0)', '     1 +in a']);
    expect([reader.press('d').cursorRow, reader.press('d').cursorRow]).toEqual(['  └ a (+31 -0)', '  └ b (+31 -0)']);
    expect(reader.press('o').intent).toMatchObject({ text: `b\nin b\n${seq(30)}` });
  });

  test('say when there is nowhere to go', () => {
    expect(new Reader([filler()]).press('f').status).toBe('No failure in the transcript');
  });
});

describe('copying', () => {
  const copied = (reader: Reader, key: string): string | undefined => {
    const { intent } = reader.press(key);
    return intent?.type === 'copy' ? intent.text : undefined;
  };

  test('starts at the latest command, and follows the cursor', () => {
    const reader = new Reader([command('one', '1\n'), command('two\nlines', '2\n'), say('**Done**')]);
    expect([copied(reader, 'c'), copied(reader, 'o')]).toEqual(['two\nlines', '2\n']);
    expect(copied(reader.press('left'), 'c')).toBe('one');
    expect(copied(reader.press('right', 'right'), 'o')).toBe('**Done**');
    expect([copied(reader, 'c'), reader.status]).toEqual([undefined, 'No command at the cursor']);
  });

  test('takes all of an output from its middle, as plain text', () => {
    const output = `\x1b[31mred\x1b[m\ttab\r\n10%\r100%\n${seq(5000)}`;
    const reader = new Reader([command('big', output), filler()]).search('2500');
    expect(copied(reader, 'o')).toBe(`red\ttab\n100%\n${seq(5000)}`);
  });

  test('the cursor scrolls to a cell that is out of sight', () => {
    const reader = new Reader([command('first', seq(30)), filler()]).press('left');
    expect([reader.body[0], reader.cursorRow]).toEqual(['$ first', '$ first']);
  });
});
