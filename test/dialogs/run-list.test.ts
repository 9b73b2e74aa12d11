import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import type { Dialog } from '../../src/dialogs/dialog.js';
import { runListDialog } from '../../src/dialogs/run-list.js';
import { DEFAULT_KEYMAP } from '../../src/input/keymap.js';
import { RunCatalog } from '../../src/run-files/run-catalog.js';
import { lineText } from '../../src/text/line.js';
import { lineWidth } from '../../src/text/width.js';
import { DEFAULT_VIEW } from '../../src/view/context.js';
import { endTurn, jsonl, logged, meta, openTurn, scratchHome, threadId, writeRollout } from '../run-files/runs.js';

const CONTEXT = { ...DEFAULT_VIEW, width: 60, height: 12, keymap: DEFAULT_KEYMAP };
const NOW = 1_000_000;

type List = Dialog<string | undefined>;

function addRun(home: string, serial: number, records: object[], modifiedAt: number): string {
  return writeRollout(home, threadId(serial), jsonl(meta(threadId(serial)), ...records), new Date(modifiedAt));
}

function open(): List {
  const catalog = new RunCatalog();
  onTestFinished(catalog.subscribe(() => {}));
  return runListDialog(catalog, () => NOW);
}

const screenOf = (list: List): string[] => list.rows(CONTEXT).map((row) => lineText(row).trimEnd());
const press = (list: List, key: string): ReturnType<List['handle']> => list.handle({ type: 'key', key }, CONTEXT);

test('each run shows its state, folder, prompt, time and activity, and one gone quiet is not called working', async () => {
  const home = scratchHome();
  addRun(home, 1, openTurn(935, 'Build it'), NOW - 5000);
  addRun(home, 2, openTurn(300, 'Was killed'), 301_000);
  addRun(home, 3, [...openTurn(100, 'Old\n\x1b[2Jone'), ...endTurn(100, 'All built.')], 103_000);
  const list = open();
  await expect
    .poll(() => screenOf(list).slice(0, 8))
    .toEqual([
      '  Codex runs on this machine (1/3)',
      '',
      '› Working      /shop  Build it',
      '  1m 05s       Running make',
      '  Quiet        /shop  Was killed',
      '  1s           last heard 11m ago · Running make',
      '  Completed    /shop  Old one',
      '  3s           14m ago · All built.',
    ]);
  for (const height of [1, 4, 7]) {
    const rows = list.rows({ ...CONTEXT, width: 20, height });
    expect([rows.length <= height, rows.every((row) => lineWidth(row) <= 20)]).toEqual([true, true]);
  }
});

test('the start of a long turn is found, and the cursor stays on its run as others come and change', async () => {
  const home = scratchHome();
  const padding = logged(950, { type: 'unheard_of', text: 'x'.repeat(300_000) });
  addRun(home, 1, openTurn(990, 'Top'), NOW);
  const chosen = addRun(home, 2, [...openTurn(900, 'Long'), padding, logged(960, { type: 'unheard_of' })], NOW - 1000);
  const list = press(open(), 'down') as List;
  await expect.poll(() => screenOf(list)).toContain('  1m 40s       Running make');
  fs.appendFileSync(chosen, jsonl(...endTurn(900, 'Over.')));
  addRun(home, 3, openTurn(999, 'New'), NOW);
  await expect.poll(() => screenOf(list).join('\n')).toMatch(/\/3\).*› Completed/s);
  expect([press(list, 'enter'), press(list, 'q')]).toEqual([{ result: chosen }, { result: undefined }]);
});

test("an old run that was written to lately comes first once all are scanned, and Codex's helpers leave", async () => {
  const home = scratchHome();
  addRun(home, 0, openTurn(990, 'Resumed'), NOW);
  for (let serial = 1; serial < 150; serial++) addRun(home, serial, openTurn(1, 'Other'), serial * 1000);
  writeRollout(
    home,
    threadId(150),
    jsonl(meta(threadId(150), { source: { internal: 'guardian' } })),
    new Date(NOW + 1),
  );
  const list = open();
  expect(screenOf(list)[0]).toContain('100+');
  await expect.poll(() => screenOf(list).slice(0, 3).join('\n')).toMatch(/\(1\/150\)\n\n› Working .*Resumed/);
});
