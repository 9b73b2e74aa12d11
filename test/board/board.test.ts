import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { boardDialog } from '../../src/board/dialog.js';
import { BoardRuns } from '../../src/board/runs.js';
import { codexFlags } from '../../src/cli/options.js';
import { EMPTY_EDITOR } from '../../src/input/editor/editor.js';
import { DEFAULT_KEYMAP } from '../../src/input/keymap.js';
import { lineText } from '../../src/text/line.js';
import { lineWidth } from '../../src/text/width.js';
import { DEFAULT_VIEW } from '../../src/view/context.js';
import { Workspace } from '../../src/workspace/workspace.js';
import { endTurn, jsonl, logged, meta, openTurn, scratchHome, threadId, writeRollout } from '../run-files/runs.js';

const CONTEXT = { ...DEFAULT_VIEW, width: 60, height: 16, keymap: DEFAULT_KEYMAP };
const NOW = 1_000_000;

function addRun(home: string, serial: number, records: object[], modifiedAt: number, facts?: object): string {
  return writeRollout(home, threadId(serial), jsonl(meta(threadId(serial), facts), ...records), new Date(modifiedAt));
}

function open() {
  const clock = vi.spyOn(Date, 'now').mockReturnValue(NOW);
  const alerts: string[] = [];
  const acts: unknown[] = [];
  const workspace = new Workspace(codexFlags({}), { changed() {}, effect() {}, notice() {}, lost() {} });
  const runs = new BoardRuns(workspace, {
    changed() {},
    alert: ({ state, prompt }) => alerts.push(`${state} ${prompt}`),
  });
  onTestFinished(() => {
    runs.close();
    clock.mockRestore();
  });
  const place = { query: EMPTY_EDITOR, index: 0 };
  const dialog = boardDialog({
    runs,
    place,
    title: 'Runs',
    leave: 'quit',
    act: (action, row) => acts.push([action, row?.rollout]),
  });
  return {
    dialog,
    alerts,
    acts,
    screen: () => dialog.rows(CONTEXT).map((row) => lineText(row).trimEnd()),
    press: (key: string) => dialog.handle({ type: 'key', key }, CONTEXT),
    type: (text: string) => dialog.handle({ type: 'paste', text }, CONTEXT),
  };
}

test('runs at work come first with their agents under them, and one gone quiet is not called working', async () => {
  const home = scratchHome();
  const source = { subagent: { thread_spawn: { parent_thread_id: threadId(1) } } };
  addRun(home, 1, openTurn(935, 'Build it'), NOW - 5000, { git: { branch: 'fix' } });
  addRun(home, 2, openTurn(300, 'Was killed'), 301_000);
  addRun(home, 3, [...openTurn(100, 'Old\n\x1b[2Jone'), ...endTurn(100, 'All built.')], NOW);
  addRun(home, 4, openTurn(990, 'Look'), NOW - 1000, {
    source,
    parent_thread_id: threadId(1),
    agent_path: '/root/scout',
  });
  const board = open();
  await expect
    .poll(() => board.screen().slice(3, 11))
    .toEqual([
      '› Working      /shop (fix)  Build it',
      '  1m 05s       Running make',
      '  Working      ↳ scout  Look',
      '  10s            Running make',
      '  Quiet        /shop  Was killed',
      '  11m 40s      last heard 11m ago · Running make',
      '  Completed    /shop  Old one',
      '  3s           just now · All built.',
    ]);
  for (const height of [1, 4, 7]) {
    const rows = board.dialog.rows({ ...CONTEXT, width: 20, height });
    expect([rows.length <= height, rows.every((row) => lineWidth(row) <= 20)]).toEqual([true, true]);
  }
});

test('the cursor stays on its run as others come and change, and a run that ends raises one alert', async () => {
  const home = scratchHome();
  const padding = logged(950, { type: 'unheard_of', text: 'x'.repeat(300_000) });
  addRun(home, 1, openTurn(990, 'Top'), NOW);
  const chosen = addRun(home, 2, [...openTurn(900, 'Long'), padding, logged(960, { type: 'unheard_of' })], NOW - 1000);
  const board = open();
  board.press('down');
  await expect.poll(board.screen).toContain('  1m 40s       Running make');
  fs.appendFileSync(chosen, jsonl(...endTurn(900, 'Over.')));
  addRun(home, 3, openTurn(999, 'New'), NOW);
  await expect.poll(() => board.screen().join('\n')).toMatch(/\(3\/3\).*› Completed/s);
  board.press('enter');
  expect([board.acts, board.alerts]).toEqual([[['open', chosen]], ['completed Long']]);
});

test("every run can be reached and found, and Codex's helpers leave", async () => {
  const home = scratchHome();
  addRun(home, 0, [...openTurn(1, 'Oldest'), ...endTurn(1, 'A needle.')], 500);
  for (let serial = 1; serial < 200; serial++)
    addRun(home, serial, [...openTurn(1, 'Other'), ...endTurn(1, 'Hay.')], serial * 1000);
  addRun(home, 200, [], NOW, { source: { internal: 'guardian' } });
  const board = open();
  await expect.poll(() => board.screen()[0]).toBe('  Runs (1/200)');
  board.press('end');
  await expect.poll(() => board.screen().join('\n')).toMatch(/\(200\/200\).*› Completed .*Oldest/s);
  board.type('NEEDLE');
  await expect.poll(() => board.screen().join('\n')).toMatch(/\(1\/1\).*Oldest.*A needle\./s);
  board.press('esc');
  expect([board.screen()[0], board.acts]).toEqual(['  Runs (1/200)', []]);
});
