import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'vitest';
import { openSession } from '../support/session.js';
import { gate, patch, promptsIn, run, say } from '../support/steps.js';
import { KEY } from '../support/terminal.js';
import { idleAfter, walk } from '../support/walk.js';
import { mcpConfig } from '../support/world.js';

test.concurrent('settings commands change what the model is sent, and none is sent itself', async (context) => {
  const { expect } = context;
  const options = { config: mcpConfig(), steps: [[gate('held'), say('Done.')]], rows: 60 };
  const { terminal, world } = await openSession({ ...options, june: true }, context);
  const clearDraft = [KEY.ctrl('u'), 'Ask Codex'] as const;
  await walk(terminal, [
    ['/model', /› \d+\. gpt-5\.5 \(current\)/],
    [KEY.enter, 'Select Reasoning Level for gpt-5.5'],
    ['1', 'Model changed to gpt-5.5 low'],
    [KEY.alt(','), 'already at the lowest level'],
    [KEY.alt('.'), 'gpt-5.5 medium ·'],
    [KEY.alt('.'), 'gpt-5.5 high ·'],
    ['/permissions', '› 3. Full Access (current)'],
    ['4', 'Permissions updated to Read Only'],
    ['/permissions', '› 4. Read Only (current)'],
    ['3', 'Enable full access?'],
    [KEY.esc, '› 4. Read Only (current)'],
    [KEY.esc, 'Ask Codex'],
    ['/new', 'gpt-5.5 high   /model to change'],
    ['/status', /Permissions: +Read Only/],
    ['/mcp', 'Tools: broken, lookup'],
    ['/skills', 'Choose an action'],
    ['1', '[Skill]'],
    clearDraft,
    ['/skills', 'Choose an action'],
    ['2', '› [x] '],
    [KEY.enter, '› [ ] '],
    [KEY.esc, 'Ask Codex'],
    ['/mention', '› @'],
    clearDraft,
    ['/ps', 'No background terminals running.'],
    ['/stop', 'Stopping all background terminals.'],
    ['/pets', "'/pets' is a Codex command that codex-ink does not have."],
    ['/nope now', /Unrecognized command '\/nope'[\s\S]*› \/nope now/],
    clearDraft,
    ['/output-lines many', /Usage: \/output-lines \[N\][\s\S]*› \/output-lines many/],
    clearDraft,
    ['/usr/bin/env is a path', 'esc to interrupt'],
    ['/new', "'/new' is disabled while a task is in progress."],
    ['/vim', 'Vim: Normal'],
  ]);
  await expect.poll(() => world.model.requests.flatMap(promptsIn)).toEqual(['/usr/bin/env is a path']);
  expect(world.model.requests[0]?.reasoning?.effort).toBe('high');
  expect(JSON.stringify(world.model.requests[0]?.input)).toContain('`sandbox_mode` is `read-only`');
  expect(readFileSync(path.join(world.codexHome, 'config.toml'), 'utf8')).toContain('model_reasoning_effort = "low"');
});

test.concurrent('commands show, review, compact and clear the work of a turn', async (context) => {
  const { expect } = context;
  const steps = [
    [patch('*** Add File: AGENTS.md\n+# Guide')],
    [run('seq 1 9; exit 3')],
    [say('Wrote the **guide**.')],
    [say('Looks right.')],
    [say('A summary.')],
  ];
  const options = { steps, prepare: 'echo mine > untracked.txt', env: { SSH_TTY: '/dev/pts/0' }, rows: 60 };
  const { terminal, world } = await openSession({ ...options, june: true }, context);
  await walk(terminal, [
    ['/init', idleAfter('Wrote the guide.')],
    ['/init', 'AGENTS.md already exists here.'],
    ['/diff', 'Whole working tree'],
    ['2', /Changed in this turn \(\+1 -0\)\s+└ AGENTS.md/],
    ['q', 'Ask Codex'],
    ['/diff tree', /1 \+# Guide[\s\S]*untracked.txt[\s\S]*1 \+mine/],
    ['q', 'Ask Codex'],
    ['/output-lines 20', /\n +5\n[\s\S]*20 rows of output/],
    ['/detail', '› 2. Normal (current)'],
    ['1', 'Detail is compact.'],
    ['/summary', /Slowest/],
    ['/copy', 'Copied last message to clipboard'],
    ['/raw on', 'Wrote the **guide**.'],
    ['/raw', 'Raw output mode off'],
    ['/review', 'Select a review preset'],
    ['3', 'Type to search commits'],
    [KEY.enter, idleAfter('Code review finished')],
    ['/compact', idleAfter('Context compacted')],
    ['/clear', (visible) => visible.includes('codex-ink resume') && !visible.includes('compacted')],
  ]);
  expect(terminal.text()).not.toContain('guide');
  expect(terminal.stats.clipboard).toEqual(['Wrote the **guide**.']);
  expect(world.model.requests.map(promptsIn)[3]?.join()).toContain('"init"');
  terminal.submit('/quit');
  expect((await terminal.exited).exitCode).toBe(0);
});
