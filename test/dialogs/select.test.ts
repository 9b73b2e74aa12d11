import { describe, expect, it } from 'vitest';
import type { Dialog } from '../../src/dialogs/dialog.js';
import { selectDialog } from '../../src/dialogs/select.js';
import { textPrompt } from '../../src/dialogs/text-prompt.js';
import { trustDialog } from '../../src/dialogs/trust.js';
import { loadKeymap } from '../../src/input/keymap.js';
import { lineText } from '../../src/text/line.js';
import { DEFAULT_THEME } from '../../src/text/theme.js';
import { contextOf, paste, play, resultOf, screenOf } from './drive.js';

const models = selectDialog({
  title: 'Select Model and Effort',
  choices: [
    {
      label: 'gpt-5.5 (current)',
      description: 'Frontier model for complex coding, research, and real-world work.',
      value: 1,
    },
    { label: 'gpt-5.4', description: 'Strong model for everyday coding.', value: 2 },
  ],
});
const many = Array.from({ length: 5000 }, (_, value) => ({ label: `thread ${value}`, value }));
const threads = selectDialog({ title: 'Threads', search: 'Type to search', choices: many });

describe('a numbered list', () => {
  it('is laid out as Codex lays it out', () => {
    expect(screenOf(models).split('\n')).toEqual([
      '',
      '  Select Model and Effort',
      '',
      '› 1. gpt-5.5 (current)  Frontier model for complex coding, research, and real-',
      '                        world work.',
      '  2. gpt-5.4            Strong model for everyday coding.',
      '',
      '  Press enter to confirm or esc to go back',
    ]);
  });

  it.each([
    [['enter'], 1],
    [['j', 'enter'], 2],
    [['up', 'enter'], 2],
    [['7', '0', '2'], 2],
    [['esc'], undefined],
    [['ctrl-c'], undefined],
    [[paste('2\n'), 'enter'], 1],
  ])('answers %j with %s', (moves, expected) => {
    expect(resultOf(models, moves)).toBe(expected);
  });

  it('follows the keymap, in its hint too', () => {
    const context = contextOf({ keymap: loadKeymap({ list: { accept: 'f2' } }) });
    expect(screenOf(models, ['enter'], context)).toContain('Press f2 to confirm');
    expect(resultOf(models, ['f2'], context)).toBe(1);
  });

  it('keeps the selected choice in sight on a tiny screen', () => {
    expect(screenOf(models, ['down'], contextOf({ width: 20, height: 4 }))).toContain('› 2. gpt-5.4');
  });
});

describe('a searchable list', () => {
  it('takes digits, letters and pastes as the query', () => {
    expect(resultOf(threads, ['4', '9', paste('99'), 'enter'])).toBe(4999);
    expect(screenOf(threads, ['j', 'enter'])).toContain('no matches');
  });

  it('shows one page, and where it is', () => {
    const screen = screenOf(threads, ['end', 'page-up']);
    expect(screen.match(/thread \d+/g)).toHaveLength(8);
    expect(screen).toContain('› thread 4991');
    expect(screen).toContain('(4992/5000)');
  });
});

describe('the text prompt', () => {
  const prompt = textPrompt({ title: 'Name thread', placeholder: 'Type a name' });

  it('needs some text, and Enter', () => {
    expect(resultOf(prompt, ['enter', 'j', paste('oy\n'), 'enter'])).toBe('joy');
    expect(resultOf(prompt, ['a', 'ctrl-c'])).toBeUndefined();
  });
});

describe('the trust question', () => {
  const trust = trustDialog({ cwd: '/repo/src', root: '/repo' });

  it('names the folder that a yes would trust', () => {
    expect(screenOf(trust)).toContain('repository root: /repo\n');
    expect(screenOf(trustDialog({ cwd: '/repo', root: '/repo' }))).not.toContain('repository root');
  });

  it('is refused by everything but a confirmed yes', () => {
    const yeses = ['enter', 'y enter', '1 enter'];
    const answers = [...yeses, 'n', '2', 'esc', 'ctrl-c'];
    expect(answers.filter((keys) => resultOf(trust, keys.split(' ')))).toEqual(yeses);
  });
});

it('leaves a search to the caller, and shows what it has found by the next frame', () => {
  const queries: string[] = [];
  const choices = ['one', 'two', 'three'].map((label) => ({ label, value: label }));
  const options = { title: 'Runs', search: 'Type', choices, onSearch: (query: string) => queries.push(query) };
  const dialog = play(selectDialog(options), ['x', 'y', 'down', 'down']) as Dialog<string | undefined>;
  expect(queries).toEqual(['x', 'xy']);
  expect(screenOf(dialog)).toContain('› three');
  choices.pop();
  expect(resultOf(dialog, ['enter'])).toBe('two');
});

it('never shows a secret', () => {
  const dialog = textPrompt({ title: 'Key', placeholder: 'Paste it', secret: true });
  expect(screenOf(dialog, [paste('hunter2'), 'left'])).toContain('▌ *******\n');
  expect(resultOf(dialog, [paste('hunter2'), 'enter'])).toBe('hunter2');
});

it("puts a screen reader's cursor on the selected choice", () => {
  const choices = ['one', 'two'].map((label) => ({ label, value: label }));
  const context = contextOf({ theme: { ...DEFAULT_THEME, screenReader: true } });
  const rows = selectDialog({ title: 'Pick', choices, initial: 1 }).rows(context);
  expect(rows.filter((row) => row.some(({ mark }) => mark === 'caret')).map(lineText)).toEqual(['› 2. two']);
});
