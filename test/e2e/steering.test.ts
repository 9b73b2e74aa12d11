import { existsSync } from 'node:fs';
import path from 'node:path';
import { describe, test } from 'vitest';
import { IS_OLDEST_CODEX } from '../support/paths.js';
import { openSession } from '../support/session.js';
import { call, gate, run, say } from '../support/steps.js';
import { KEY, pasted } from '../support/terminal.js';

const SHIFT_LEFT = '\x1b[1;2D';
const FOCUS_LOST = '\x1b[O';

describe.skipIf(IS_OLDEST_CODEX).concurrent('on the default model', () => {
  test('a question in mid-turn alerts, stays pinned, and is answered from a picker', async (context) => {
    const ask = call('request_user_input_async', {
      questions: [{ title: 'Which database?', options: ['Postgres', 'SQLite'] }],
    });
    const steps = [
      [gate('ask'), ask],
      [say('Working on.', { phase: 'commentary' }), gate('never')],
      [say('Finished.')],
    ];
    const { terminal, world } = await openSession({ steps, prompt: 'Go', rows: 50 }, context);
    terminal.press(FOCUS_LOST + pasted('x'));
    await terminal.waitFor('› x');
    terminal.press(KEY.backspace);
    world.model.open('ask');
    await terminal.waitFor(/Working on\..*Which database\?.*› Ask Codex/s);
    context.expect(terminal.stats.bells).toBe(1);
    context.expect(terminal.stats.title).toContain('Action required');

    terminal.press(SHIFT_LEFT);
    await terminal.waitFor(/› 1\. Postgres/);
    terminal.press('2');
    await terminal.waitFor(/› Re: Which database\?\s+SQLite.*Finished\./s);
    context.expect(terminal.raw).not.toContain('<send_user_message');
    context
      .expect(JSON.stringify(world.model.requests.at(-1)?.input))
      .toMatch(/send_user_message_question_reply.*SQLite/);
    context.expect(terminal.stats.title).not.toContain('Action required');
  });

  test('/approve tells Codex of one retry of what automatic review denied', async (context) => {
    const remove = [run('rm notes.txt', { sandbox_permissions: 'require_escalated', justification: 'Tidy' })];
    const denial = [
      say('{"outcome":"deny","risk_level":"high","user_authorization":"low","rationale":"Nobody asked."}'),
    ];
    const options = {
      approval: 'on-request',
      sandbox: 'workspace-write',
      settings: 'approvals_reviewer = "auto_review"',
    } as const;
    const steps = [remove, [say('Refused.')], [say('Noted.')]];
    const { terminal, world } = await openSession(
      { ...options, steps, reviews: [denial], prompt: 'Go', rows: 50 },
      context,
    );
    await terminal.waitFor((screen) => screen.includes('Refused.') && !screen.includes('esc to interrupt'));
    terminal.submit('/approve');
    await terminal.waitFor(/Approve one retry.*rm notes\.txt.*Nobody asked\./s);
    terminal.press('y');
    await terminal.waitFor('Approved for one retry.');
    terminal.submit('Again');
    await terminal.waitFor('Noted.');
    context.expect(JSON.stringify(world.model.requests.at(-1)?.input)).toMatch(/manually approved.*rm notes\.txt/);
  });
});

test.concurrent('a queued prompt does not overtake a queued /permissions', async (context) => {
  const steps = [[gate('first'), say('One.')], [run('touch written')], [say('Finished.')]];
  const { terminal, world } = await openSession({ steps, prompt: 'Go' }, context);
  terminal.press(pasted('/permissions ') + KEY.tab + pasted('Now only look') + KEY.tab);
  await terminal.waitFor(/↳ \/permissions.*↳ Now only look/s);
  world.model.open('first');
  await terminal.waitFor('4. Read Only');
  terminal.press('4');
  await terminal.waitFor('Finished.');
  context.expect(existsSync(path.join(world.cwd, 'written'))).toBe(false);
});

test.concurrent('Ctrl+L clears the screen, and /summary, /copy and the transcript still know the conversation', async (context) => {
  const steps = [[run('exit 3')], [say('Finished.')]];
  const { terminal } = await openSession({ steps, prompt: 'Go', rows: 60, env: { SSH_TTY: '/dev/pts/0' } }, context);
  await terminal.waitFor((screen) => screen.includes('Finished.') && !screen.includes('esc to interrupt'));
  terminal.press(KEY.ctrl('l'));
  await terminal.waitForGone('Finished.');
  terminal.submit('/summary');
  terminal.submit('/copy');
  await terminal.waitFor(/\(exit 3\).*Copied/s);
  context.expect(terminal.stats.clipboard).toEqual(['Finished.']);
  terminal.press(KEY.ctrl('t'));
  await terminal.waitFor('✗ (3)');
});
