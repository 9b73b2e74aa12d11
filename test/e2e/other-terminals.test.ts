import { writeFileSync } from 'node:fs';
import { test } from 'vitest';
import { found, numbers } from '../support/counting.js';
import { IS_OLDEST_CODEX } from '../support/paths.js';
import { openSession } from '../support/session.js';
import { gate, say } from '../support/steps.js';
import { KEY } from '../support/terminal.js';

const answered = (text: string) => ({ steps: [[say(`${text}\n\nFinished.`)]], prompt: 'Go' });
const IDLE = /Finished\.\s+› Ask/;
const ROWS = numbers(1, 80)
  .map((n) => `row-${n}-end`)
  .join('\n');

test.concurrent('the composer takes other alphabets, a dropped image and undo', async (context) => {
  const { terminal, world } = await openSession({}, context);
  context.expect(terminal.raw).toContain('\x1b[>5u');
  terminal.paste('この関数を修正する один');
  terminal.press('\x1b[1094::119;5u\x1b[1094::119;5u');
  await terminal.waitFor('› この関数を修正\n');
  terminal.press(KEY.alt('z'));
  await terminal.waitFor('› この関数を修正する\n');
  writeFileSync(`${world.cwd}/it's here.png`, '');
  terminal.paste(`'${world.cwd}/it'\\''s here.png' `);
  await terminal.waitFor('[Image #1]');
});

test.concurrent('without COLORTERM an answer has colour, its formula, and a link to a wrapped address', async (context) => {
  const address = `https://example.com/${'segment/'.repeat(14)}end`;
  const table = `| Page | Address | Remark |\n|-|-|-|\n| guide | ${address} | enough words to squeeze the middle |`;
  const env = { TERM: 'alacritty', COLORTERM: '' };
  const { terminal } = await openSession({ ...answered(`$$\nE\n=\nm \\, c\n$$\n\n${table}`), env }, context);
  await terminal.waitFor(IDLE);
  context.expect(terminal.text()).toContain('E\n  =\n  m \\, c');
  context.expect(terminal.styled()).toContain('fg=#f9e2af');
  context.expect(terminal.raw).toContain(`\x1b]8;;${address}\x1b\\`);
});

test.concurrent.for([
  ['focus returns', '\x1b[O\x1b[I'],
  ['the terminal says so', '\x1b[?997;2n'],
] as const)('the screen follows a switch to light when %s', async ([, report], context) => {
  const { terminal } = await openSession(answered('```js\nreturn\n```'), context);
  await terminal.waitFor(IDLE);
  terminal.background = 'light';
  terminal.press(report);
  await terminal.waitFor(() => /#8839ef\|return[\s\S]*bg=#f4f4f4\|Ask/.test(terminal.styled()));
  context.expect(terminal.styled()).not.toContain('bg=#393939');
});

test.concurrent('in GNU screen the transcript takes the wheel, and erases no history', async (context) => {
  const env = { TERM: 'screen', STY: '1.test', COLORTERM: '' };
  const { terminal } = await openSession({ ...answered(ROWS), env }, context);
  for (const final of 'hl')
    terminal.screen.parser.registerCsiHandler({ prefix: '?', final }, ([mode]) => mode === 1049);
  await terminal.waitFor(IDLE);
  terminal.press(KEY.ctrl('t'));
  await terminal.waitFor('T R A N S C R I P T');
  context.expect(terminal.modes().mouseTrackingMode).toBe('vt200');
  terminal.press('\x1b[<0;5;5M\x1b[<0;5;5m\x1b[<64;5;5M');
  await terminal.waitFor(/row-79-end\n─/);
  terminal.press('q');
  await terminal.waitFor('› Ask');
  context.expect(terminal.modes().mouseTrackingMode).toBe('none');
  context.expect(found(terminal.text(), /row-(\d+)-end/g)).toEqual(numbers(1, 80));
});

test.concurrent('a screen reader gets words for signs, whole lines, and the cursor on the choice', async (context) => {
  const steps = [[gate('held'), say('One two three four.\nFinished.', { chunk: 3, everyMs: 20 })]];
  const { terminal, world } = await openSession({ steps, prompt: 'Go', env: { INK_SCREEN_READER: 'true' } }, context);
  await terminal.waitFor(/You: Go[\s\S]*Working/);
  world.model.open('held');
  await terminal.waitFor(IDLE);
  context.expect(terminal.raw).not.toMatch(/[•◦│─]|\x1b7|One(?! two three four\.)/);
  terminal.press(`/${KEY.down}`);
  const rowAtCursor = () => terminal.visible().split('\n')[terminal.cursor().y] ?? '';
  await terminal.waitFor((screen) => /› \/\n\n {2}\/.*\n/.test(screen) && /^ {2}\/\w/.test(rowAtCursor()));
  context.expect(terminal.cursor()).toMatchObject({ x: 2, visible: true });
});

test.concurrent('a 4 MB list and a wide table leave a session alive in a 256 MB heap', async (context) => {
  const table = `|${'h|'.repeat(100)}\n|${'-|'.repeat(100)}\n${'|x\n'.repeat(3000)}`;
  const steps = [[say(`${table}\n${'- x\n'.repeat(1_000_000)}\nFinished.`, { chunk: 500_000 })]];
  const env = { NODE_OPTIONS: '--max-old-space-size=256' };
  const { terminal } = await openSession({ steps, prompt: 'Go', env }, context);
  await terminal.waitFor(IDLE);
  terminal.press(KEY.ctrl('t'));
  await terminal.waitFor(/T R A N S C R I P T[\s\S]*Finished\./);
});

test
  .skipIf(IS_OLDEST_CODEX)
  .concurrent('bindings that only Codex can use do not stop a session, and the others work', async (context) => {
    const config = `[tui.keymap.global]
leader = "ctrl-space"
copy = ["cmd-k", "leader y"]
open_transcript = ["super-t", "ctrl-o"]
[tui.keymap.agents]
stop = "s"`;
    const { terminal } = await openSession({ config }, context);
    terminal.press('?');
    await terminal.waitFor('ctrl + o to view transcript');
    terminal.press(KEY.ctrl('o'));
    await terminal.waitFor('T R A N S C R I P T');
  });
