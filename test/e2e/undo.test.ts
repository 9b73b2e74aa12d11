import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'vitest';
import { IS_OLDEST_CODEX } from '../support/paths.js';
import { openSession } from '../support/session.js';
import { byThread, patch, run, say, spawnAgent, waitForAgents } from '../support/steps.js';
import { KEY, type Terminal } from '../support/terminal.js';

const edit = (from: string, to: string) => [patch(`*** Update File: notes.txt\n@@\n-${from}\n+${to}`)];

function idleAfter(terminal: Terminal, text: string) {
  return terminal.waitFor((screen) => screen.includes(text) && !screen.includes('esc to interrupt'));
}

test
  .skipIf(IS_OLDEST_CODEX)
  .concurrent(
    "/undo takes back a turn and its agent's patches, then the turn before, and tells the model",
    async (context) => {
      const steps = byThread({
        'job-root': [
          edit('one', 'uno'),
          [say('First.')],
          [spawnAgent('scout', 'job-scout')],
          [waitForAgents()],
          edit('two', 'dos'),
          [run('touch by-hand')],
          [say('Second.')],
          [say('Third.')],
        ],
        'job-scout': [[patch('*** Add File: scouted.txt\n+x')], [say('Done.')]],
      });
      const { terminal, world } = await openSession({ steps, prompt: 'job-root', rows: 60 }, context);
      const notes = () => readFileSync(path.join(world.cwd, 'notes.txt'), 'utf8');
      await idleAfter(terminal, 'First.');
      terminal.submit('More');
      await idleAfter(terminal, 'Second.');
      terminal.submit('/undo');
      await terminal.waitFor(/Undo the changes to 2 files\?.*scouted\.txt.*touch by-hand/s);
      terminal.press('y');
      await terminal.waitFor('Undid the changes to 2 files.');
      context.expect([notes(), existsSync(path.join(world.cwd, 'scouted.txt'))]).toEqual(['uno\ntwo\n', false]);

      writeFileSync(path.join(world.cwd, 'notes.txt'), 'mine\ntwo\n');
      terminal.submit('/undo');
      await terminal.waitFor(/Nothing was undone\.\s+notes\.txt/);
      context.expect(notes()).toBe('mine\ntwo\n');
      terminal.submit('Go on');
      await terminal.waitFor('Third.');
      context.expect(JSON.stringify(world.model.requests.at(-1)?.input)).toMatch(/The user undid.*scouted\.txt/);
    },
  );

test.concurrent('rewinding offers to undo the patches of the turns that go', async (context) => {
  const { terminal, world } = await openSession(
    { steps: [edit('one', 'uno'), [say('First.')]], prompt: 'Edit', rows: 60 },
    context,
  );
  await idleAfter(terminal, 'First.');
  terminal.press(KEY.esc);
  await terminal.waitFor('esc again');
  terminal.press(KEY.esc);
  await terminal.waitFor('Edit an earlier message');
  terminal.press(KEY.enter);
  await terminal.waitFor('Undo the changes to 1 file?');
  terminal.press('y');
  await terminal.waitFor(/Rewound.*Undid the changes to 1 file\.\s+› Edit/s);
  context.expect(readFileSync(path.join(world.cwd, 'notes.txt'), 'utf8')).toBe('one\ntwo\n');
});
