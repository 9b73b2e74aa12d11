import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, test } from 'vitest';
import { CLI } from '../support/paths.js';
import { openSession, openTerminal, openWorld } from '../support/session.js';
import { promptsIn, type Script, say } from '../support/steps.js';
import { KEY } from '../support/terminal.js';
import type { World } from '../support/world.js';

const steps: Script = (_, index) => [say(`Answer **${index + 1}**.`)];
const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

function lastPrompt({ model }: World): string | undefined {
  return model.requests.flatMap(promptsIn).at(-1);
}

describe.concurrent('the composer', () => {
  test('shares its history with Codex, and sends pastes whole', async (context) => {
    const { expect } = context;
    const world = await openWorld({ steps }, context);
    const history = path.join(world.codexHome, 'history.jsonl');
    writeFileSync(
      history,
      ['said to Codex', 'and later'].map((text) => `${JSON.stringify({ session_id: 'old', ts: 1, text })}\n`).join(''),
    );
    const terminal = openTerminal([process.execPath, CLI], world, context);
    await terminal.waitFor(/gpt-\d/);

    const big = Array.from({ length: 9000 }, (_, line) => `line ${line}`).join('\n');
    terminal.paste(big);
    await terminal.waitFor(`› [Pasted Content ${big.length} chars]`);
    terminal.press(KEY.enter);
    await terminal.waitFor('Answer 1.');
    expect(lastPrompt(world)).toBe(big);
    const saved = (): unknown => JSON.parse(readFileSync(history, 'utf8').split('\n')[2] ?? '');
    await expect.poll(saved, { timeout: 20_000 }).toMatchObject({ text: big });

    terminal.press(KEY.up + KEY.up);
    await terminal.waitFor('› and later');
    terminal.press(`${KEY.ctrl('r')}said`);
    await terminal.waitFor('› said to Codex');
    terminal.press(KEY.enter);
    await terminal.waitForGone('reverse-i-search');
    terminal.press(',\rwithout\rbrackets\r');
    await terminal.waitFor('  brackets');
    terminal.press(KEY.enter);
    await terminal.waitFor('Answer 2.');
    expect(lastPrompt(world)).toBe('said to Codex,\nwithout\nbrackets');
  });

  test('completes files and skills, and attaches an image by its path', async (context) => {
    const files = {
      'src/math.ts': '',
      '.agents/skills/deploy/SKILL.md': '---\nname: deploy\ndescription: Ship it\n---\nTag, then push.\n',
    };
    const { terminal, world } = await openSession({ steps, files }, context);
    writeFileSync(path.join(world.cwd, 'my pic.png'), PNG, 'base64');
    terminal.press('@mat');
    await terminal.waitFor('src/math.ts');
    terminal.press(KEY.tab);
    await terminal.waitFor('› src/math.ts');
    terminal.press('$depl');
    await terminal.waitFor('Ship it');
    terminal.press(KEY.enter);
    terminal.paste(`'${world.cwd}/my pic.png'`);
    await terminal.waitFor('› src/math.ts $deploy [Image #1]');
    terminal.press(KEY.enter);
    await terminal.waitFor('Answer 1.');
    const request = JSON.stringify(world.model.requests[0]);
    for (const part of ['src/math.ts $deploy [Image #1]', 'Tag, then push.', 'data:image/png'])
      context.expect(request).toContain(part);
  });

  test("finds a file that Git's own would outrank, and sees new files each time that @ opens", async (context) => {
    const files = { 'a/long/way/the_blog_index.ts': '' };
    const prepare = 'for n in $(seq 60); do git branch login$n; done';
    const { terminal, world } = await openSession({ files, prepare }, context);
    terminal.press('@login');
    await terminal.waitFor('the_blog_index.ts');
    terminal.press('zz');
    await terminal.waitFor('no matches');
    writeFileSync(path.join(world.cwd, 'fresh.txt'), '');
    terminal.press(' @fre');
    await terminal.waitFor('fresh.txt');
  });

  test('keeps the cursor at the caret, edits outside, and copies the answer', async (context) => {
    const { expect } = context;
    const { terminal, world } = await openSession(
      { steps, env: { EDITOR: 'echo " and more" >>', SSH_TTY: 'remote' } },
      context,
    );
    const caret = (): unknown => {
      const { x, y, visible } = terminal.cursor();
      return [terminal.visible().split('\n')[y], x, visible];
    };
    terminal.press(`one\x1b[13;2u日本語${KEY.left}`);
    await expect.poll(caret, { timeout: 20_000 }).toEqual(['  日本語', 6, true]);
    terminal.press(KEY.ctrl('g'));
    await terminal.waitFor('日本語 and more');
    terminal.press(KEY.enter);
    await terminal.waitFor((screen) => screen.includes('Answer 1.') && !screen.includes('to interrupt'));
    expect(lastPrompt(world)).toBe('one\n日本語 and more');
    await expect
      .poll(() => readFileSync(world.rollouts()[0] ?? '', 'utf8'), { timeout: 20_000 })
      .toContain('task_complete');
    terminal.press(KEY.ctrl('o'));
    await terminal.waitFor('Copied last message to clipboard');
    expect(terminal.stats.clipboard).toEqual(['Answer **1**.']);
  });

  test('has Vim, and takes its keys from both keymap tables', async (context) => {
    const config = '[tui.keymap.composer]\nsubmit = "f5"\n[tui.ink_keymap.vim_normal]\ntoggle_case = "q"';
    const { terminal, world } = await openSession({ steps, tui: 'vim_mode_default = true', config }, context);
    await terminal.waitFor('Vim: Insert');
    terminal.press('one two three\r');
    await terminal.waitFor('one two three');
    terminal.press('four');
    await terminal.waitFor('  four');
    terminal.press(KEY.esc);
    await terminal.waitFor('Vim: Normal');
    terminal.press('ggdw.uqV');
    await terminal.waitFor('Vim: Visual');
    terminal.press('\x1b[15~');
    await terminal.waitFor('Answer 1.');
    context.expect(lastPrompt(world)).toBe('Two three\nfour');
  });
});
